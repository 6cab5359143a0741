//! A cast, and the TOML that users keep it in.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use seams_text::line_ends;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The most characters in a cast, and the most names for all of them.
const MOST_CHARACTERS: usize = 10_000;
const MOST_NAMES: usize = 100_000;

/// The characters of a book. It parses from TOML, and prints as that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cast {
    /// Two with one name are taken for one.
    pub characters: Vec<Character>,
}

/// One who may speak.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Character {
    /// What a script calls them.
    pub name: String,
    /// What else the book calls them, such as `Miss Hale` or `the nurse`.
    pub aliases: Vec<String>,
    /// If there is none, it is told from the book.
    pub pronoun: Option<Pronoun>,
    /// Whether they are the book's `I`. If no one is, that is told from the book.
    pub narrator: bool,
    /// How many turns they have, once the speakers have been found.
    #[serde(default)]
    pub turns: usize,
}

/// By which pronoun a book speaks of someone, in whichever language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each is its own name")]
pub enum Pronoun {
    He,
    She,
    They,
    It,
}

impl Pronoun {
    const ALL: [Self; 4] = [Self::He, Self::She, Self::They, Self::It];

    /// What a cast file calls it.
    pub fn name(self) -> &'static str {
        ["he", "she", "they", "it"][self as usize]
    }
}

/// A fault in a cast file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CastError {
    /// Its line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub message: String,
}

impl fmt::Display for CastError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for CastError {}

type Read<T> = Result<T, (Range<usize>, String)>;
type Value<'t> = Spanned<DeValue<'t>>;

impl FromStr for Cast {
    type Err = CastError;

    fn from_str(text: &str) -> Result<Self, CastError> {
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
        read(&text).map_err(|(span, message)| CastError {
            line: 1 + line_ends(&text, 0..span.start.min(text.len())),
            message,
        })
    }
}

fn read(text: &str) -> Read<Cast> {
    let table = DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let line = text[..span.start.min(text.len())]
            .rfind('\n')
            .map_or(text, |end| &text[end + 1..])
            .lines()
            .next();
        let is_curly = line.is_some_and(|line| line.contains(['“', '”']));
        (
            span,
            if is_curly { "TOML needs straight quotation marks".into() } else { error.message().to_owned() },
        )
    })?;
    let (mut characters, mut names) = (Vec::<Character>::new(), 0);
    for (key, value) in table.get_ref() {
        let entries = value.get_ref().as_array().filter(|_| key.get_ref() == "character");
        for entry in
            entries.ok_or_else(|| (key.span(), "each character starts with `[[character]]`".to_owned()))?
        {
            let character = character(entry)?;
            names += 1 + character.aliases.len();
            if characters.len() == MOST_CHARACTERS || names > MOST_NAMES {
                let limit = format!("a cast may have {MOST_CHARACTERS} characters, with {MOST_NAMES} names");
                return Err((entry.span(), limit));
            }
            characters.push(character);
        }
    }
    Ok(Cast { characters })
}

fn character(entry: &Value<'_>) -> Read<Character> {
    let mut character = Character::default();
    for (key, value) in entry.get_ref().as_table().into_iter().flatten() {
        let wanted = |what: &str| (value.span(), format!("`{}` must be {what}", key.get_ref()));
        match &**key.get_ref() {
            "name" => character.name = name(value).ok_or_else(|| wanted("a string that is not blank"))?,
            "aliases" => {
                let list = value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list);
                character.aliases =
                    list.iter().map(name).collect::<Option<_>>().ok_or_else(|| wanted("a list of names"))?;
            }
            "pronoun" => {
                let is_it = |it: &Pronoun| {
                    value.get_ref().as_str().is_some_and(|text| text.eq_ignore_ascii_case(it.name()))
                };
                let pronoun = Pronoun::ALL.into_iter().find(is_it);
                character.pronoun = Some(pronoun.ok_or_else(|| wanted(r#""he", "she", "they" or "it""#))?);
            }
            "narrator" => {
                character.narrator = value.get_ref().as_bool().ok_or_else(|| wanted("true or false"))?
            }
            other => {
                let keys = "`name`, `aliases`, `pronoun` and `narrator`";
                return Err((
                    key.span(),
                    format!("unknown key `{}`: a character has {keys}", other.escape_debug()),
                ));
            }
        }
    }
    match &*character.name {
        "" => Err((entry.span(), "this character has no `name`".into())),
        _ => Ok(character),
    }
}

fn name(value: &Value<'_>) -> Option<String> {
    value.get_ref().as_str().filter(|name| !name.trim().is_empty()).map(str::to_owned)
}

impl fmt::Display for Cast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A string of JSON is one of TOML too, but for this character.
        let quoted = |name: &String| serde_json::json!(name).to_string().replace('\x7F', "\\u007F");
        for (index, Character { name, aliases, pronoun, narrator, turns }) in
            self.characters.iter().enumerate()
        {
            let (gap, plural) = (if index == 0 { "" } else { "\n" }, if *turns == 1 { "" } else { "s" });
            writeln!(f, "{gap}[[character]] # {turns} turn{plural}\nname = {}", quoted(name))?;
            if !aliases.is_empty() {
                writeln!(f, "aliases = [{}]", Vec::from_iter(aliases.iter().map(quoted)).join(", "))?;
            }
            pronoun.map_or(Ok(()), |pronoun| writeln!(f, "pronoun = \"{}\"", pronoun.name()))?;
            if *narrator {
                writeln!(f, "narrator = true")?;
            }
        }
        Ok(())
    }
}
