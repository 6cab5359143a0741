//! Finds the cast: joins the forms of a name, unless the book shows them to be two people.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::evidence::{Evidence, Tally};
use super::file::{Cast, Character, Pronoun};
use crate::reading::{Class, Gender, Name, Reading};

/// What a book's `I` is called, if no one calls them anything.
const NAMELESS: &str = "Narrator";
/// Only so many of the commonest forms are joined, which keeps the time linear.
const MOST_FORMS: usize = 1500;

/// The forms that stand for one person.
#[derive(Default)]
struct Group {
    forms: Vec<usize>,
    tally: Tally,
    gender: Option<Gender>,
}

/// What shows two forms to be one person's, from the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bond {
    /// One speaks when the other is addressed.
    Answers,
    /// One is a first name and the other a surname, which several people have.
    Family,
    /// The same, with a surname that no one else has.
    FullName,
    /// One has all the words of the other.
    Words,
}

struct Finder<'a> {
    reading: &'a Reading<'a>,
    evidence: Evidence,
    /// For each surname, the first names that stand before it somewhere.
    families: FxHashMap<&'a str, FxHashSet<&'a str>>,
    first_names: FxHashSet<&'a str>,
    groups: Vec<Group>,
}

pub(crate) fn find(reading: &Reading<'_>) -> Cast {
    let evidence =
        Evidence::new(reading, reading.forms.len(), |it| Some(reading.mentions[it].what.form()?.0));
    let (families, first_names, groups) = Default::default();
    let mut finder = Finder { reading, evidence, families, first_names, groups };
    let mut forms = finder.people();
    forms.sort_by_key(|&form| Reverse((finder.tally(form).tags, finder.tally(form).all())));
    forms.truncate(MOST_FORMS);
    if finder.evidence.has_narrator() {
        let fit = |place: usize| Some((finder.evidence.fits_narrator(forms[place])?, place));
        let name = (0..forms.len()).filter_map(fit).max().map(|(_, place)| forms.remove(place));
        [finder.evidence.narrator()].into_iter().chain(name).for_each(|form| finder.join(form, 0));
    }
    forms.into_iter().for_each(|form| finder.place(form));
    Cast { characters: finder.groups.iter().map(|group| finder.character(group)).collect() }
}

impl Finder<'_> {
    /// The forms that may stand for a person, and not for a place or a day. It notes the families among them.
    fn people(&mut self) -> Vec<usize> {
        let forms = &self.reading.forms;
        let plain = Vec::from_iter((0..forms.len()).filter(|&form| self.is_plainly_someone(form)));
        let known = FxHashSet::from_iter(plain.iter().flat_map(|&form| &forms[form].name.words));
        let titled = FxHashSet::from_iter(
            plain
                .iter()
                .filter(|&&it| forms[it].name.title.is_some())
                .flat_map(|&it| forms[it].name.words.last()),
        );
        let is_full_name = |form: usize| match &forms[form].name.words[..] {
            [first, .., last] => {
                !forms[form].is_description
                    && titled.contains(last)
                    && (known.contains(first) || self.tally(form).all() > 1)
            }
            _ => false,
        };
        let people = Vec::from_iter(
            (0..forms.len()).filter(|&form| self.is_plainly_someone(form) || is_full_name(form)),
        );
        for &form in people.iter().filter(|&&form| !forms[form].is_description) {
            if let [first, .., last] = &forms[form].name.words[..] {
                self.families.entry(last).or_default().insert(first);
                self.first_names.insert(first);
            }
        }
        people
    }

    fn tally(&self, form: usize) -> Tally {
        self.evidence.tallies[form]
    }

    /// The narrator's `I` has none.
    fn name(&self, form: usize) -> Option<&Name> {
        self.reading.forms.get(form).map(|form| &form.name)
    }

    fn class(&self, word: &str) -> Class {
        self.reading.book.vocabulary.class_of(word)
    }

    /// `The mariner` is a character if he keeps speaking, but `the man` may be anyone.
    fn is_plainly_someone(&self, form: usize) -> bool {
        let (own, tally) = (&self.reading.forms[form], self.tally(form));
        match own.name.words.last().is_some_and(|noun| self.class(noun).has(Class::PERSON)) {
            true => {
                tally.tags > 0 && own.written.starts_with(char::is_uppercase) && !own.written.contains(' ')
            }
            false if own.is_description => tally.tags > 1,
            false => {
                tally.tags > 0
                    || own.name.title.is_some()
                    || tally.addressed > 1 && 6 * tally.addressed >= tally.all()
            }
        }
    }

    fn gender(&self, form: usize) -> Option<Gender> {
        let shown = self.name(form)?.gender(&self.reading.book.vocabulary);
        shown.or(self.tally(form).gender().filter(|_| self.tally(form).he + self.tally(form).she > 1))
    }

    fn place(&mut self, form: usize) {
        let fitting =
            (0..self.groups.len()).filter_map(|group| Some((self.bond(form, &self.groups[group])?, group)));
        let worth = |&(bond, group): &(Bond, usize)| {
            (bond, self.between(&self.evidence.answered_by[form], &self.groups[group]), Reverse(group))
        };
        let tally = self.tally(form);
        match fitting.max_by_key(worth) {
            Some((_, group)) => self.join(form, group),
            None if tally.tags > 0 || tally.addressed > 1 && tally.narrated > 2 => {
                self.join(form, self.groups.len())
            }
            None => {}
        }
    }

    fn join(&mut self, form: usize, group: usize) {
        let (Tally { tags, narrated, he, she, .. }, gender) = (self.tally(form), self.gender(form));
        self.groups.resize_with(self.groups.len().max(group + 1), Group::default);
        let Group { forms, tally, gender: known } = &mut self.groups[group];
        (tally.tags, tally.narrated, tally.he, tally.she) =
            (tally.tags + tags, tally.narrated + narrated, tally.he + he, tally.she + she);
        *known = known.or(gender);
        forms.push(form);
    }

    fn between(&self, counts: &FxHashMap<usize, u32>, group: &Group) -> u32 {
        group.forms.iter().filter_map(|form| counts.get(form)).sum()
    }

    /// What shows `form` to be one of `group`'s, if anything does and nothing denies it.
    fn bond(&self, form: usize, group: &Group) -> Option<Bond> {
        let (own, tally, gender) = (&self.reading.forms[form].name, self.tally(form), self.gender(form));
        let names = group.forms.iter().filter_map(|&form| self.name(form));
        if gender.zip(group.gender).is_some_and(|(own, other)| own != other)
            || names.clone().any(|name| self.clash(own, name))
            || group.forms.iter().any(|&other| self.are_tagged_apart(form, other))
            || group.gender == Some(Gender::He) && names.clone().any(|name| have_two_surnames(own, name))
        {
            return None;
        }
        let (apart, answers) = (
            self.between(&self.evidence.apart[form], group),
            self.between(&self.evidence.answered_by[form], group),
        );
        let (uses, all_answers) =
            (tally.all().min(group.tally.narrated), self.evidence.answered_by[form].values().sum::<u32>());
        let bond = names.clone().filter_map(|name| self.link(own, name)).max();
        let is_spoken = tally.tags == 0
            && tally.narrated <= tally.addressed
            && own.words.len() == 1
            && self.reading.forms[form].is_ever_inside;
        match bond {
            Some(Bond::Words) => bond.filter(|_| 8 * apart <= 8 * answers + uses + 8),
            // `Colonel Grant` is not `Hale`, though that is `Grant Hale`, unless the one answers to the other.
            Some(Bond::Family | Bond::FullName)
                if own.title.is_some() && own.words.len() == 1 && self.first_name(own).is_some() =>
            {
                bond.filter(|_| answers > 2 * apart + 1)
            }
            Some(Bond::Family) => {
                bond.filter(|_| gender.is_some() && gender == group.gender && answers > 2 * apart)
            }
            Some(_) => bond.filter(|_| 60 * apart <= 20 * answers + uses),
            // A pet name is known by who answers to it.
            None if !is_spoken || apart > answers / 4 || own.title.is_some() => None,
            None if names.clone().any(|name| share_letters(own, name)) => {
                (answers > 0 && 3 * answers >= all_answers).then_some(Bond::Answers)
            }
            None => (answers > 3 && 3 * answers >= 2 * all_answers).then_some(Bond::Answers),
        }
    }

    /// A narrator keeps to one title for each person, so `Aunt Hale` is not `Mrs. Hale`, nor `Colonel Grant` `Mr. Hale`.
    fn are_tagged_apart(&self, one: usize, other: usize) -> bool {
        let title = |form: usize| self.gendered_title(self.name(form)?).filter(|_| self.tally(form).tags > 0);
        title(one).zip(title(other)).is_some_and(|(one, other)| one != other)
    }

    fn gendered_title<'n>(&self, name: &'n Name) -> Option<&'n String> {
        name.title.as_ref().filter(|title| self.class(title).gender().is_some())
    }

    fn first_name<'n>(&self, name: &'n Name) -> Option<&'n String> {
        name.words.first().filter(|first| self.first_names.contains(first.as_str()))
    }

    /// `Miss Hale` is not `Mrs. Hale`, and `Nora` is not `Ann Hale`.
    fn clash(&self, one: &Name, other: &Name) -> bool {
        let titles = self.gendered_title(one).zip(self.gendered_title(other));
        let are_alike = share_letters(one, other) || share_letters(other, one);
        match (self.first_name(one), self.first_name(other)) {
            (Some(one), Some(other)) => one != other && !are_alike,
            (None, None) => {
                titles.is_some_and(|(one, other)| one != other)
                    || titles.is_some() && one.words != other.words
            }
            // She who is `Miss Nora` is not `Mrs. Hale`.
            _ => titles.is_some_and(|(one, other)| {
                one != other && self.class(one).has(Class::SHE) && self.class(other).has(Class::SHE)
            }),
        }
    }

    fn link(&self, one: &Name, other: &Name) -> Option<Bond> {
        let (short, long) =
            if (one.words.len(), one.title.is_some()) < (other.words.len(), other.title.is_some()) {
                (one, other)
            } else {
                (other, one)
            };
        let is_surname = short.words.len() == 1 && self.first_name(short).is_none();
        let family = |surname: &String, first: &String| {
            let family =
                self.families.get(surname.as_str()).filter(|family| family.contains(first.as_str()))?;
            Some(if family.len() > 1 { Bond::Family } else { Bond::FullName })
        };
        match (&short.words[..], &long.words[..]) {
            // A woman is seldom called by her bare surname.
            _ if is_surname
                && short.title.is_none()
                && long.title.as_ref().is_some_and(|it| self.class(it).has(Class::SHE))
                && self.families.contains_key(&*short.words[0]) =>
            {
                None
            }
            ([surname], [first, .., last]) if surname == last && is_surname => family(surname, first),
            (short, long) if short.iter().all(|word| long.contains(word)) => Some(Bond::Words),
            ([one], [other]) => family(one, other).or_else(|| family(other, one)),
            _ => None,
        }
    }

    fn character(&self, group: &Group) -> Character {
        let mut forms = Vec::from_iter(group.forms.iter().copied().filter(|&form| self.name(form).is_some()));
        forms.sort_by_key(|&form| Reverse(self.tally(form).all()));
        let mut names = forms.iter().map(|&form| self.reading.forms[form].written.clone());
        let pronoun =
            group.gender.or(group.tally.gender().filter(|_| group.forms[0] != self.evidence.narrator()));
        Character {
            name: names.next().unwrap_or_else(|| NAMELESS.into()),
            aliases: names.collect(),
            pronoun: pronoun.map(|gender| if gender == Gender::He { Pronoun::He } else { Pronoun::She }),
            narrator: group.forms[0] == self.evidence.narrator(),
            turns: 0,
        }
    }
}

/// A woman may marry, but `Tom Hale` is not `Tom Grant`.
fn have_two_surnames(one: &Name, other: &Name) -> bool {
    match (&one.words[..], &other.words[..]) {
        ([_, .., own], [_, .., others]) => !other.words.contains(own) && !one.words.contains(others),
        _ => false,
    }
}

/// Whether one starts with three letters that the other has, as `Lizzy` and `Elizabeth` do.
fn share_letters(short: &Name, long: &Name) -> bool {
    let start = |word: &String| word.chars().take(3).collect::<String>();
    short.words.first().zip(long.words.first()).is_some_and(|(short, long)| long.contains(&start(short)))
}
