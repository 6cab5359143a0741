//! Finds where a book mentions a person: by name, by a description or by a pronoun.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;
use seams_text::Kind;

use super::book::{Book, Joint};
use super::name::Name;
use super::vocabulary::{Class, Gender};
use super::voice::Voice;

/// The most words in a name, and between a determiner and its noun.
const LONGEST_NAME: usize = 6;
const MOST_ADJECTIVES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FormId(pub(crate) usize);

/// One way in which the book calls someone.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(crate) name: Name,
    /// As it most often stands in the book.
    pub(crate) written: String,
    pub(crate) is_description: bool,
    /// Whether it ever stands inside a sentence, as a name does and a cry does not.
    pub(crate) is_ever_inside: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Mention {
    /// With any determiner and epithets.
    pub(crate) tokens: Range<usize>,
    pub(crate) stretch: usize,
    pub(crate) what: What,
    /// What its own words show.
    pub(crate) gender: Option<Gender>,
    pub(crate) role: Role,
}

/// From what tells least of a speaker to what tells most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum What {
    Pronoun,
    Description(FormId),
    /// The narrator's `I`.
    Narrator,
    Name(FormId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// In narration.
    Subject,
    Object,
    /// After a preposition.
    Goal,
    Owner,
    /// In speech.
    Addressed,
    SpokenOf,
}

impl What {
    pub(crate) fn form(self) -> Option<FormId> {
        match self {
            Self::Name(form) | Self::Description(form) => Some(form),
            Self::Pronoun | Self::Narrator => None,
        }
    }
}

/// Also gives each stretch its mentions.
pub(super) fn find(book: &mut Book<'_>) -> (Vec<Form>, Vec<Mention>) {
    mark_speaker_nouns(book);
    let mut finder =
        Finder { book, forms: Vec::new(), known: FxHashMap::default(), ids: FxHashMap::default() };
    let mut mentions = Vec::new();
    let starts = Vec::from_iter((0..book.stretches.len()).map(|stretch| {
        let (start, mut rest) = (mentions.len(), book.stretches[stretch].tokens.clone());
        // A heading has capitals on more than its names.
        let is_heading = book.document.paragraphs()[book.stretches[stretch].paragraph].kind == Kind::Heading;
        while let Some(token) = rest.next().filter(|_| !is_heading) {
            mentions.extend(finder.mention(stretch, token).inspect(|it| rest.start = it.tokens.end));
        }
        start..mentions.len()
    }));
    let forms = finder.into_forms();
    book.stretches.iter_mut().zip(starts).for_each(|(stretch, mentions)| stretch.mentions = mentions);
    (forms, mentions)
}

/// Notes the nouns of tags such as `said the mariner`, so that the book's other mentions of them count too.
fn mark_speaker_nouns(book: &mut Book<'_>) {
    for index in 1..book.stretches.len() {
        let (last, own) = (&book.stretches[index - 1], &book.stretches[index]);
        if (last.voice, own.voice) != (Voice::Speech, Voice::Narration) || !book.runs_into(index) {
            continue;
        }
        let first = own.tokens.start;
        let clause =
            own.tokens.clone().take(4).take_while(|&it| it == first || book.tokens[it].joint == Joint::Space);
        let classes = Vec::from_iter(clause.map(|token| book.class(token)));
        let noun = match classes[..] {
            [verb, determiner, _] if verb.has(Class::SAYING) && determiner.has(Class::DETERMINER) => {
                first + 2
            }
            [verb, determiner, _, next]
                if verb.has(Class::SAYING)
                    && determiner.has(Class::DETERMINER)
                    && next.has(Class::STARTER) =>
            {
                first + 2
            }
            [determiner, _, verb, ..] if determiner.has(Class::DETERMINER) && verb.has(Class::SAYING) => {
                first + 1
            }
            _ => continue,
        };
        if !book.class(noun).has(Class::STARTER | Class::EPITHET) {
            book.vocabulary.mark(book.tokens[noun].word, Class::SPEAKER);
        }
    }
}

struct Finder<'a, 'd> {
    book: &'a Book<'d>,
    forms: Vec<Form>,
    /// The form of each spelling, and how often that has been met.
    known: FxHashMap<&'d str, (FormId, usize)>,
    ids: FxHashMap<Name, FormId>,
}

impl Finder<'_, '_> {
    /// The one whose name or noun starts at `token`.
    fn mention(&mut self, stretch: usize, token: usize) -> Option<Mention> {
        let (book, class) = (self.book, self.book.class(token));
        let (own, is_speech) = (&book.stretches[stretch], book.stretches[stretch].voice == Voice::Speech);
        if own.voice == Voice::Label {
            return Some(self.named(stretch, own.tokens.clone(), own.tokens.clone(), false));
        } else if class.is_pronoun() {
            let what = if class.has(Class::I) { What::Narrator } else { What::Pronoun };
            let role = if class.has(Class::SUBJECT) { Role::Subject } else { self.role_of_pronoun(token) };
            return (!is_speech).then(|| Mention {
                tokens: token..token + 1,
                stretch,
                what,
                gender: class.gender(),
                role,
            });
        } else if let Some(end) = self.name_end(token) {
            return Some(self.named(stretch, self.lead_start(token)..end, token..end, false));
        } else if !class.has(Class::PERSON | Class::SPEAKER | Class::TITLE) {
            return None;
        }
        let determiner = self.determiner_of(token).filter(|_| !is_speech);
        let tokens = determiner.unwrap_or_else(|| self.lead_start(token))..token + 1;
        let is_noun = if is_speech { self.is_set_off(tokens.clone()) } else { determiner.is_some() };
        is_noun.then(|| self.named(stretch, tokens, determiner.unwrap_or(token)..token + 1, true))
    }

    fn named(
        &mut self,
        stretch: usize,
        tokens: Range<usize>,
        name: Range<usize>,
        is_description: bool,
    ) -> Mention {
        let form = self.form(name.clone(), is_description);
        self.forms[form.0].is_ever_inside |= self.book.joint_before(name.start) != Joint::Stop;
        let what = if is_description { What::Description(form) } else { What::Name(form) };
        let role = match self.book.stretches[stretch].voice {
            Voice::Speech if self.is_set_off(tokens.clone()) => Role::Addressed,
            Voice::Speech => Role::SpokenOf,
            _ => self.role(tokens.clone()),
        };
        Mention { tokens, stretch, what, gender: self.forms[form.0].name.gender(&self.book.vocabulary), role }
    }

    fn form(&mut self, tokens: Range<usize>, is_description: bool) -> FormId {
        let Self { book, forms, known, ids } = self;
        let (form, count) = known.entry(book.written(tokens)).or_insert_with_key(|text| {
            let form = ids.entry(Name::new(text, &book.vocabulary)).or_insert_with_key(|name| {
                forms.push(Form {
                    name: name.clone(),
                    written: String::new(),
                    is_description,
                    is_ever_inside: false,
                });
                FormId(forms.len() - 1)
            });
            (*form, 0)
        });
        *count += 1;
        *form
    }

    fn into_forms(mut self) -> Vec<Form> {
        let mut spellings = Vec::from_iter(self.known);
        spellings.sort_unstable_by_key(|&(text, (_, count))| (Reverse(count), Reverse(text)));
        for (text, (form, _)) in spellings {
            let written = &mut self.forms[form.0].written;
            if written.is_empty() {
                *written = Vec::from_iter(text.split_whitespace()).join(" ").replace(['_', '*'], "");
            }
        }
        self.forms
    }

    /// Where the name ends that starts at `first`, if one does.
    fn name_end(&self, first: usize) -> Option<usize> {
        let book = self.book;
        let is_name = |token: usize| {
            book.tokens[token].is_capitalised && book.vocabulary.word(book.tokens[token].word).is_name()
        };
        let is_title = book.class(first).has(Class::TITLE) && book.tokens[first].joint != Joint::Apostrophe;
        let is_in_sentence = book.tokens[first].is_capitalised && book.tokens[first].joint == Joint::Space;
        let is_plainly_name = is_in_sentence && !book.class(first).has(Class::STARTER | Class::EPITHET);
        if !(is_title || is_name(first) || is_plainly_name) {
            return None;
        }
        let is_short_title =
            |token: usize| [Class::TITLE, Class::SHORTENED].iter().all(|&it| book.class(token).has(it));
        let goes_on = |token: usize| match book.joint_before(token) {
            // In `told Meg Mr. Hale had come`, a title starts another name.
            Joint::Space if is_short_title(token) && !book.class(token - 1).has(Class::TITLE) => false,
            // In capitals, this is a possessive.
            Joint::Apostrophe if book.written(token..token + 1).len() == 1 => false,
            Joint::Space | Joint::Hyphen | Joint::Apostrophe => {
                book.tokens[token].is_capitalised && !book.class(token).is_pronoun()
            }
            Joint::Pause | Joint::Stop => false,
        };
        let is_particle =
            |token: usize| book.joint_before(token) == Joint::Space && book.class(token).has(Class::PARTICLE);
        let mut rest = first + 1..first + LONGEST_NAME;
        let end = rest.find(|&it| !(goes_on(it) || is_particle(it) && goes_on(it + 1))).unwrap_or(rest.end);
        (end > first + 1 || !is_title || is_in_sentence && !book.class(first).has(Class::PERSON))
            .then_some(end)
    }

    /// Where the determiner and epithets start that lead into `token`.
    fn lead_start(&self, mut token: usize) -> usize {
        let leads = |token: usize| self.book.class(token - 1).has(Class::DETERMINER | Class::EPITHET);
        let least = token.saturating_sub(LONGEST_NAME);
        while token > least && self.book.tokens[token].joint == Joint::Space && leads(token) {
            token -= 1;
        }
        token
    }

    fn determiner_of(&self, noun: usize) -> Option<usize> {
        let book = self.book;
        let is_joined = |&token: &usize| {
            matches!(book.tokens[token + 1].joint, Joint::Space | Joint::Hyphen | Joint::Apostrophe)
        };
        let mut before = (0..noun).rev().take(MOST_ADJECTIVES + 1).take_while(is_joined);
        before
            .find(|&it| book.class(it).has(Class::DETERMINER | Class::STARTER))
            .filter(|&it| book.class(it).has(Class::DETERMINER))
    }

    /// Whether marks stand on both sides.
    fn is_set_off(&self, tokens: Range<usize>) -> bool {
        [tokens.start, tokens.end]
            .iter()
            .all(|&it| matches!(self.book.joint_before(it), Joint::Pause | Joint::Stop))
    }

    fn role(&self, tokens: Range<usize>) -> Role {
        match (self.book.joint_before(tokens.start), self.book.joint_before(tokens.end)) {
            (_, Joint::Apostrophe) => Role::Owner,
            (Joint::Pause | Joint::Stop, _) => Role::Subject,
            (_, Joint::Space | Joint::Pause) if self.book.class(tokens.end).has(Class::RELATIVE) => {
                Role::Subject
            }
            (_, after) => match self.book.class(tokens.start - 1) {
                before if before.has(Class::PREPOSITION) => Role::Goal,
                _ if after == Joint::Space && self.book.is_verb(tokens.end) => Role::Subject,
                before if before.has(Class::STARTER) => Role::Subject,
                // Only in a tag does the verb come first.
                before
                    if before.has(Class::SAYING)
                        && self.book.joint_before(tokens.start - 1) != Joint::Space =>
                {
                    Role::Subject
                }
                _ => Role::Object,
            },
        }
    }

    fn role_of_pronoun(&self, token: usize) -> Role {
        let has_noun = self.book.joint_before(token + 1) == Joint::Space
            && !self.book.class(token + 1).has(Class::STARTER);
        match self.role(token..token + 1) {
            _ if has_noun && self.book.class(token).has(Class::DETERMINER) => Role::Owner,
            Role::Goal => Role::Goal,
            _ => Role::Object,
        }
    }
}
