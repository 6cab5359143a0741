//! Reads a file of any format as the one text that a spec sees of it, for the tools that study specs.

use std::path::Path;

use seams::BuiltIn;
use seams_text::{BadRecords, Format, Layout, Notice, Records, Source, TEXT_LIMIT, shown_path};

use crate::error::{Error, Fault};
use crate::event::{Event, Listener, Warning};
use crate::files::{self, File, PassedOver};
use crate::settings::Settings;

/// What a spec reads of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View {
    /// What reports call it. Their lines are not the file's if it has markup, and this says so.
    pub name: String,
    /// The text.
    pub text: String,
    /// How it marks its paragraphs.
    pub layout: Layout,
    /// The spec that was chosen for it, unless one was named.
    pub spec: Option<BuiltIn>,
}

/// The view of `file`, unless it turns out to be data that a folder passes over.
///
/// # Errors
///
/// If it cannot be read, or is over a limit.
pub fn read_view(
    file: &File,
    settings: &Settings<'_>,
    passed_over: &mut PassedOver,
    listen: Listener<'_>,
) -> Result<Option<View>, Error> {
    read(&file.path, settings, listen).map(Some).or_else(|cause| {
        passed_over.add(file.excuse(&cause).ok_or(Error::reading(&file.path, cause))?);
        Ok(None)
    })
}

fn read(path: &Path, settings: &Settings<'_>, listen: Listener<'_>) -> Result<View, seams_text::Error> {
    let notify = |notices: &[Notice]| {
        notices.iter().for_each(|it| listen(Event::Warning(path, Warning::Text(it.clone()))))
    };
    let (input, mut name) = (files::open(path, settings.reading_of(path))?, shown_path(path));
    if input.format() != Format::Text {
        name += " (its plain text)";
    }
    let (text, choice) = match input.format() {
        Format::Text => {
            let decoded = input.decode(TEXT_LIMIT)?;
            notify(&decoded.notices);
            let choice = settings.rules.choose(&decoded.text, settings.reading.paragraphs);
            (decoded.text, choice)
        }
        Format::Jsonl => {
            let text = join(Records::new(input)?, path, settings, listen)?;
            let choice = settings.rules.choose(&text, Layout::Blank);
            (text, choice)
        }
        _ => {
            let (document, choice) = Source::whole(input, settings.rules, TEXT_LIMIT)?;
            notify(document.notices());
            (document.view().to_owned(), choice)
        }
    };
    Ok(View { name, text, layout: choice.layout, spec: choice.spec })
}

/// Each record may have a layout of its own, so all are given blank lines.
fn join(
    records: Records<'_>,
    path: &Path,
    settings: &Settings<'_>,
    listen: Listener<'_>,
) -> Result<String, seams_text::Error> {
    let (mut joined, mut bad) = (String::new(), BadRecords::default());
    for lot in records {
        let lot = lot?;
        lot.notices.iter().for_each(|it| listen(Event::Warning(path, Warning::Text(it.clone()))));
        for record in lot.texts(settings.field()) {
            match record.map_err(|record| bad.add(record)) {
                Ok((_, text)) => {
                    let layout = settings.reading.paragraphs.resolve(&*text);
                    let view = layout.view(&text);
                    joined.extend(layout.paragraphs(&text).flat_map(|range| [&view[range], "\n\n"]));
                }
                Err(Some(record)) => listen(Event::Failure(&Fault::Record(record).at(path))),
                Err(None) => {}
            }
        }
        if joined.len() > TEXT_LIMIT {
            return Err(seams_text::Error::too_long("the text", TEXT_LIMIT));
        }
    }
    Ok(joined)
}
