//! Says which character each mention stands for, and guesses that of each pronoun.

use super::evidence::Evidence;
use super::file::Cast;
use super::roster::Roster;
use crate::reading::{Gender, Mention, Reading, Role, What};

/// How many of those last mentioned a pronoun may stand for.
const REMEMBERED: usize = 8;

/// The index of a character in its cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PersonId(pub(crate) usize);

#[derive(Debug)]
pub(crate) struct People {
    pub(crate) genders: Vec<Option<Gender>>,
    pub(crate) narrator: Option<PersonId>,
    /// For each mention, whom it names or describes, and else whom it most likely stands for.
    pub(crate) named: Vec<Option<PersonId>>,
    pub(crate) guessed: Vec<Option<PersonId>>,
    /// For each form of a name, whether several have it.
    pub(crate) is_shared: Vec<bool>,
    /// How many tags name each.
    pub(crate) tags: Vec<u32>,
}

impl People {
    pub(crate) fn new(reading: &Reading<'_>, cast: &Cast, roster: &Roster) -> Self {
        let bearers =
            Vec::from_iter(reading.forms.iter().map(|it| roster.bearers(&it.name, &reading.book.vocabulary)));
        let (count, mut named) = (cast.characters.len(), named(reading, roster, &bearers));
        let is_shared = Vec::from_iter(bearers.iter().map(|bearers| bearers.len() > 1));
        let evidence = Evidence::new(reading, count, |mention| named[mention].map(|it| it.0));
        let likeliest =
            || (0..count).filter_map(|it| Some((evidence.fits_narrator(it)?, it))).max().map(|it| it.1);
        let told = cast.characters.iter().position(|it| it.narrator);
        let narrator = told.or_else(|| evidence.has_narrator().then(likeliest)?).map(PersonId);
        for (mention, person) in reading.mentions.iter().zip(&mut named) {
            *person = if mention.what == What::Narrator { narrator } else { *person };
        }
        let shown =
            |it: usize| evidence.tallies[it].gender().filter(|_| cast.characters[it].pronoun.is_none());
        let genders = Vec::from_iter((0..count).map(|it| roster.genders[it].or_else(|| shown(it))));
        let mut tags = Vec::from_iter(evidence.tallies[..count].iter().map(|tally| tally.tags));
        narrator.inspect(|narrator| tags[narrator.0] += evidence.tallies[count].tags);
        let mut this = Self { genders, narrator, named, guessed: Vec::new(), is_shared, tags };
        this.guessed = this.guess(&reading.mentions);
        this
    }

    /// Whether a pronoun of that gender can stand for `person`.
    fn fits(&self, person: PersonId, gender: Gender) -> bool {
        Some(person) != self.narrator && self.genders[person.0] == Some(gender)
    }

    /// A pronoun goes to whoever of its gender has been most in view, and subjects are most in view.
    fn guess(&self, mentions: &[Mention]) -> Vec<Option<PersonId>> {
        let (mut in_view, mut subject) = (Vec::<(PersonId, f32)>::new(), None);
        let guesses = mentions.iter().zip(&self.named).map(|(mention, &named)| {
            if matches!(mention.role, Role::Addressed | Role::SpokenOf) {
                return None;
            }
            let is_object =
                matches!(mention.role, Role::Object | Role::Goal) || mention.what != What::Pronoun;
            let fitting =
                in_view.iter().filter(|(it, _)| mention.gender.is_some_and(|gender| self.fits(*it, gender)));
            let fitting = fitting.filter(|(it, _)| !is_object || Some(*it) != subject);
            let is_open = named.is_none() && !matches!(mention.what, What::Name(_));
            let guess = fitting.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0).filter(|_| is_open);
            if let Some(person) = named.or(guess) {
                let weight = if mention.role == Role::Subject { 1.0 } else { 0.45 };
                in_view
                    .iter_mut()
                    .filter(|(it, _)| self.genders[it.0] == self.genders[person.0])
                    .for_each(|it| it.1 *= 0.55);
                let old =
                    in_view.iter().position(|(it, _)| *it == person).map_or(0.0, |it| in_view.remove(it).1);
                in_view.truncate(REMEMBERED);
                in_view.insert(0, (person, old + weight));
                subject = if mention.role == Role::Subject { Some(person) } else { subject };
            }
            guess
        });
        guesses.collect()
    }
}

/// A name that several have goes to the one who was last named by another.
fn named(reading: &Reading<'_>, roster: &Roster, bearers: &[Vec<usize>]) -> Vec<Option<PersonId>> {
    let mut last_named = vec![0; roster.genders.len()];
    let people = reading.mentions.iter().zip(1..).map(|(mention, number)| {
        let form = mention.what.form()?;
        let is_surname = reading.forms[form.0].name.title.is_none();
        let person = match bearers[form.0][..] {
            [only] => {
                last_named[only] = number;
                only
            }
            ref all => *all
                .iter()
                .rev()
                .max_by_key(|&&it| (is_surname && roster.genders[it] == Some(Gender::He), last_named[it]))?,
        };
        Some(PersonId(person))
    });
    people.collect()
}
