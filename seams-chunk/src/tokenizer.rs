//! Sizes by a Hugging Face tokenizer.

use tokenizers::EncodeOptions;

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
        let tokenizer = tokenizers::from_bytes(json).map_err(Error::Tokenizer)?;
        let options = EncodeOptions::no_specials().without_padding().without_truncation();
        Ok(Self::try_function(move |text| {
            let mut tokens = Vec::new();
            tokenizer.encode_into(text, &options, &mut tokens).map(|()| tokens.len())
        }))
    }
}
