//! Reads a book's package file: its reading order, its language and where its table of contents is.

use std::collections::{HashMap, HashSet};

use super::archive::{Archive, resolve, start_tags};
use crate::error::Error;
use crate::markup::html::Tag;
use crate::notice::Notice;

const CONTAINER: &str = "META-INF/container.xml";
const ENCRYPTION: &str = "META-INF/encryption.xml";
/// The two ways in which fonts are scrambled, to keep them from being copied out. They are not DRM.
const OBFUSCATIONS: [&str; 2] = ["http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"];
/// How far a chain of fallbacks is followed.
const MOST_FALLBACKS: usize = 8;

pub(super) struct Package {
    /// The names of the pages, in reading order, each once.
    pub(super) spine: Vec<String>,
    /// The names of EPUB 3's table of contents and of EPUB 2's, where it has them.
    pub(super) contents: Vec<String>,
    pub(super) language: Option<String>,
}

struct Item {
    name: String,
    is_page: bool,
    fallback: Option<String>,
}

/// What the package file's tags say.
#[derive(Default)]
struct Listing {
    items: HashMap<String, Item>,
    order: Vec<String>,
    nav: Option<String>,
    ncx: Option<String>,
    language: Option<String>,
}

impl Package {
    pub(super) fn read(archive: &mut Archive<'_>) -> Result<Self, Error> {
        refuse_drm(archive)?;
        let mut path = None;
        start_tags(&archive.text(CONTAINER)?, |tag| {
            path = path.take().or_else(|| Some(resolve("", &tag.text("full-path")?).0));
        });
        let path = path.ok_or_else(|| Error::Damaged(format!("{CONTAINER} names no package file")))?;
        let (xml, mut listing) = (archive.text(&path)?, Listing::default());
        start_tags(&xml, |tag| listing.take(tag, &path, &xml[tag.range.end..]));
        // Without its end, the spine may have lost some of the book.
        if listing.order.is_empty() || !xml.contains("</spine") && !xml.contains(":spine>") {
            return Err(Error::Damaged(format!("{path:?} is malformed, or gives no reading order")));
        }
        let spine = listing.spine(archive)?;
        Ok(Self {
            spine,
            contents: listing.nav.into_iter().chain(listing.ncx).collect(),
            language: listing.language,
        })
    }
}

impl Listing {
    fn take(&mut self, tag: &Tag, path: &str, rest: &str) {
        let text = |name| tag.text(name).unwrap_or_default().into_owned();
        match tag.local_name() {
            b"item" => {
                let (name, media) = (resolve(path, &text("href")).0, text("media-type"));
                if text("properties").split_ascii_whitespace().any(|it| it == "nav") {
                    self.nav = Some(name.clone());
                } else if media == "application/x-dtbncx+xml" {
                    self.ncx = Some(name.clone());
                }
                let is_page = media.is_empty() || media.ends_with("xml") || media.starts_with("text/");
                self.items.insert(
                    text("id"),
                    Item { name, is_page, fallback: tag.text("fallback").map(Into::into) },
                );
            }
            b"itemref" => self.order.push(text("idref")),
            b"language" if self.language.is_none() => {
                self.language = rest.split('<').next().map(|it| it.trim().to_owned());
            }
            _ => {}
        }
    }

    fn spine(&self, archive: &mut Archive<'_>) -> Result<Vec<String>, Error> {
        let (mut spine, mut seen) = (Vec::new(), HashSet::new());
        for id in &self.order {
            let missing =
                || Error::Damaged(format!("its reading order has {id:?}, which its manifest lacks"));
            let item = self.items.get(id).ok_or_else(missing)?;
            let choices = std::iter::successors(Some(item), |it| self.items.get(it.fallback.as_ref()?));
            match choices.take(MOST_FALLBACKS).find(|it| it.is_page) {
                Some(page) => spine.extend(seen.insert(&page.name).then(|| page.name.clone())),
                None => archive.notices.push(Notice::Skipped(item.name.clone())),
            }
        }
        Ok(spine)
    }
}

fn refuse_drm(archive: &mut Archive<'_>) -> Result<(), Error> {
    let mut is_encrypted = false;
    if archive.find(ENCRYPTION).is_some() {
        start_tags(&archive.text(ENCRYPTION)?, |tag| {
            let method = tag.text("algorithm").filter(|_| tag.local_name() == b"encryptionmethod");
            is_encrypted |= method.is_some_and(|it| !OBFUSCATIONS.contains(&it.trim()));
        });
    }
    if is_encrypted { Err(Error::Protected) } else { Ok(()) }
}
