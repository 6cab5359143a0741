//! How plain text marks its paragraphs and its pages: the one rule, and what follows from it.

mod detect;
mod furniture;
mod gap;
mod kind;
mod pages;
mod paragraphs;
mod rewriter;
mod view;
mod window;

pub use self::gap::{Gap, Step};
pub use self::kind::{Layout, UnknownLayout};
#[cfg(feature = "markup")]
pub(crate) use self::pages::FORM_FEED;
pub use self::view::with_furniture;
pub use self::window::Window;
