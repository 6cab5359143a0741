//! A book's body in pieces of one voice each, and the forms in which that is written.

mod chapters;
mod folder;
mod pieces;
mod render;
mod spoken;

pub use self::chapters::Chapter;
pub use self::pieces::{Pause, Piece, Script};
pub use self::render::Format;
