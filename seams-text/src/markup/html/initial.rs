//! A picture of a letter is that letter: a drop capital, or a character that no font has.

use std::ops::Range;

use crate::document::Builder;

/// The letter that would start a block, until the text after it shows whether it belongs there.
#[derive(Default)]
pub(crate) struct Initial {
    picture: Option<(String, Range<usize>)>,
    /// Whether a block has started since.
    is_apart: bool,
}

impl Initial {
    /// Takes any picture, with its description and its place.
    pub(super) fn take(&mut self, description: &str, range: Range<usize>, builder: &mut Builder) {
        if is_initial(description) && builder.block().is_empty() {
            *self = Self { picture: Some((description.to_owned(), range)), is_apart: false };
        } else if is_initial(description) {
            self.picture = None;
            builder.stand_in(description, range);
        }
    }

    pub(super) fn begin_block(&mut self) {
        self.is_apart = true;
    }

    /// Adds the letter, if the text that comes `after` it goes on from it. Some books have the letter in the text
    /// too, for where the picture is not shown.
    pub(crate) fn add(&mut self, after: &str, builder: &mut Builder) {
        let Some((letter, range)) = self.picture.take() else { return };
        let after = if self.is_apart { after.trim_start() } else { after };
        let is_capitalised =
            after.starts_with(char::is_uppercase) && after.chars().nth(1).is_some_and(char::is_lowercase);
        let goes_on =
            after.starts_with(char::is_alphabetic) && !is_capitalised && !after.starts_with(&letter);
        if goes_on || after.starts_with([' ', '\'', '’', ',']) && !self.is_apart {
            builder.stand_in(&letter, range);
        }
    }
}

/// Whether a picture's description is one letter, with any quote mark before it.
pub(crate) fn is_initial(description: &str) -> bool {
    let mut chars = description.chars().rev();
    chars.next().is_some_and(|last| last.is_alphabetic() && !last.is_lowercase())
        && description.len() <= 8
        && chars.all(|it| !it.is_alphanumeric() && !it.is_whitespace())
}
