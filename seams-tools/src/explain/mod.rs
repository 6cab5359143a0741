//! Says why a text is split as it is.
//!
//! ```
//! use seams_tools::explain::{Draft, Explanation};
//!
//! let spec = Draft::load("classic")?;
//! let explanation = Explanation::new(&spec, b"Ask Dr. Hale", Default::default());
//! assert_eq!(explanation.seams().next().unwrap().rule.name, "title-or-ellipsis");
//! # Ok::<(), seams_tools::Faults>(())
//! ```

mod closeup;
mod draft;
mod explanation;
mod kinds;
mod text;

pub use closeup::Closeup;
pub use draft::Draft;
pub use explanation::{Asks, Dialog, Explanation, Seam, Sentence};
