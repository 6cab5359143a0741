//! Reads a book's package file: its reading order, its title and language, and where its contents are.

use std::collections::{HashMap, HashSet};

use super::contents::Link;
use crate::archive::{Archive, resolve};
use crate::error::Error;
use crate::notice::Notice;
use crate::xml::{self, Element, Node};

const CONTAINER: &str = "META-INF/container.xml";
const ENCRYPTION: &str = "META-INF/encryption.xml";
/// The two ways in which fonts are scrambled, to keep them from being copied out. They are not DRM.
const OBFUSCATIONS: [&str; 2] = ["http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"];
/// How far a chain of fallbacks is followed.
const MOST_FALLBACKS: usize = 8;

#[derive(Default)]
pub(super) struct Package {
    /// The names of the pages, in reading order, each once, and whether each is in the main flow.
    pub(super) spine: Vec<(String, bool)>,
    /// The names of EPUB 3's table of contents and of EPUB 2's, where it has them.
    pub(super) contents: Vec<String>,
    /// EPUB 2's landmarks.
    pub(super) guide: Vec<Link>,
    pub(super) title: String,
    pub(super) author: String,
    pub(super) language: String,
}

struct Item {
    name: String,
    media: String,
    fallback: Option<String>,
}

/// What the package file's tags say.
#[derive(Default)]
struct Listing {
    package: Package,
    items: HashMap<String, Item>,
    order: Vec<(String, bool)>,
    is_spine_whole: bool,
    /// The text since the last start tag.
    text: String,
}

impl Package {
    pub(super) fn read(archive: &mut Archive<'_>) -> Result<Self, Error> {
        refuse_drm(archive)?;
        let container = archive.text(CONTAINER)?;
        let path = xml::elements(&container).find_map(|it| it.attribute("full-path"));
        let path = path.ok_or_else(|| Error::Damaged(format!("{CONTAINER} names no package file")))?;
        let (path, mut listing) = (resolve("", &path).0, Listing::default());
        for node in xml::nodes(&archive.text(&path)?).map_while(Result::ok) {
            listing.take(node, &path);
        }
        // Without its end, the spine may have lost some of the book.
        if listing.order.is_empty() || !listing.is_spine_whole {
            return Err(Error::Damaged(format!("{path:?} is malformed, or gives no reading order")));
        }
        Ok(Self { spine: listing.spine(archive)?, ..listing.package })
    }
}

impl Listing {
    fn take(&mut self, node: Node<'_>, path: &str) {
        match node {
            Node::Start(element) => self.start(&element, path),
            Node::Text(text, _) => self.text.push_str(&text),
            Node::End(name) => {
                let field = match &*name.to_ascii_lowercase() {
                    "spine" => return self.is_spine_whole = true,
                    "title" => &mut self.package.title,
                    "creator" => &mut self.package.author,
                    "language" => &mut self.package.language,
                    _ => return,
                };
                if field.is_empty() {
                    self.text.trim().clone_into(field);
                }
            }
        }
    }

    fn start(&mut self, element: &Element<'_>, path: &str) {
        let text = |name| element.attribute(name).unwrap_or_default();
        self.text.clear();
        match &*element.name().to_ascii_lowercase() {
            "item" => {
                let (name, media) = (resolve(path, &text("href")).0, text("media-type"));
                if text("properties").split_ascii_whitespace().any(|it| it == "nav") {
                    self.package.contents.truncate(1);
                    self.package.contents.insert(0, name.clone());
                } else if media == "application/x-dtbncx+xml" && self.package.contents.len() < 2 {
                    self.package.contents.push(name.clone());
                }
                self.items.insert(text("id"), Item { name, media, fallback: element.attribute("fallback") });
            }
            "itemref" => self.order.push((text("idref"), text("linear").trim() != "no")),
            "reference" => {
                let (part, fragment) = resolve(path, &text("href"));
                self.package.guide.push(Link { kind: text("type"), part, fragment, ..Link::default() });
            }
            _ => {}
        }
    }

    fn spine(&self, archive: &mut Archive<'_>) -> Result<Vec<(String, bool)>, Error> {
        let (mut spine, mut seen) = (Vec::new(), HashSet::new());
        for (id, is_linear) in &self.order {
            let missing =
                || Error::Damaged(format!("its reading order has {id:?}, which its manifest lacks"));
            let item = self.items.get(id).ok_or_else(missing)?;
            let choices = std::iter::successors(Some(item), |it| self.items.get(it.fallback.as_ref()?));
            let choices: Vec<_> = choices.take(MOST_FALLBACKS).collect();
            let is_text = |it: &&&Item| {
                it.media.is_empty() || it.media.ends_with("xml") || it.media.starts_with("text/")
            };
            match choices.iter().find(|it| it.media.contains("html")).or_else(|| choices.iter().find(is_text))
            {
                Some(page) => spine.extend(seen.insert(&page.name).then(|| (page.name.clone(), *is_linear))),
                None => archive.notices.push(Notice::Skipped(item.name.clone())),
            }
        }
        Ok(spine)
    }
}

fn refuse_drm(archive: &mut Archive<'_>) -> Result<(), Error> {
    if archive.find(ENCRYPTION).is_none() {
        return Ok(());
    }
    let listing = archive.text(ENCRYPTION)?;
    let methods = xml::elements(&listing).filter(|it| it.name() == "EncryptionMethod");
    let is_encrypted =
        methods.filter_map(|it| it.attribute("Algorithm")).any(|it| !OBFUSCATIONS.contains(&it.trim()));
    if is_encrypted { Err(Error::Protected) } else { Ok(()) }
}
