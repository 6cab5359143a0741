//! Splits prose into sentences, and knows dialog.
