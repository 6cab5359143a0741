//! Fits the weights of the cues to novels whose speakers are known, and prints their table.
//!
//!     zcat speakers.jsonl.gz | cargo run --release -p seams-script --features fit --example fit > weights.txt
//!
//! Each line has a novel's `text`, its `cast`, and its `quotes` with their `start`, `end` and `speaker`.

use std::error::Error;
use std::io;

use seams_script::{Cast, Character, Lesson, Pronoun};
use seams_text::{Document, Format};
use serde::Deserialize;

#[derive(Deserialize)]
struct Novel {
    text: String,
    cast: Vec<Entry>,
    quotes: Vec<Quotation>,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    aliases: Vec<String>,
    pronoun: Option<Pronoun>,
}

#[derive(Deserialize)]
struct Quotation {
    start: usize,
    end: usize,
    speaker: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let novels: Vec<Novel> =
        serde_json::Deserializer::from_reader(io::stdin().lock()).into_iter().collect::<Result<_, _>>()?;
    let documents: Vec<_> =
        novels.iter().map(|it| Document::parse(&*it.text, Format::Text)).collect::<Result<_, _>>()?;
    let lessons =
        Vec::from_iter(novels.iter().zip(&documents).map(|(novel, document)| lesson(novel, document)));
    print!("{}", Lesson::fit(&lessons));
    Ok(())
}

fn lesson<'d>(novel: &Novel, document: &'d Document<'d>) -> Lesson<'d> {
    let characters = Vec::from_iter(novel.cast.iter().map(|entry| {
        let mut character = Character::default();
        (character.name, character.aliases, character.pronoun) =
            (entry.name.clone(), entry.aliases.clone(), entry.pronoun);
        character
    }));
    let place = |name: &str| characters.iter().position(|it| it.name == name);
    let mut quotations =
        Vec::from_iter(novel.quotes.iter().filter_map(|it| Some((it.start..it.end, place(&it.speaker)?))));
    quotations.sort_by_key(|(range, _)| range.start);
    Lesson::new(document, seams::ENGLISH, &Cast { characters }, &quotations)
}
