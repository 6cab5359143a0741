//! Sizes by a Hugging Face tokenizer.

use tokenizers::Tokenizer;

use crate::error::Error;
use crate::size::Size;

impl Size<'_> {
    /// Tokens, by the contents of a Hugging Face `tokenizer.json`.
    ///
    /// Special tokens such as `[CLS]` are not counted, so leave room for them. The file's padding and
    /// truncation are turned off, since they would hide a text's size.
    ///
    /// # Errors
    /// If `json` is not such a file.
    pub fn tokenizer(json: &[u8]) -> Result<Self, Error> {
        let mut tokenizer = Tokenizer::from_bytes(json).map_err(Error::Tokenizer)?;
        tokenizer.with_padding(None).with_truncation(None).map_err(Error::Tokenizer)?;
        Ok(Self::try_function(move |text| Ok(tokenizer.encode_fast(text, false)?.len())))
    }
}
