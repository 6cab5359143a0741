//! Whose a stretch of the text is.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Voice {
    Narration,
    Speech,
    /// In a play, the name before a speech.
    Label,
}
