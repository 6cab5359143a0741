//! Makes one document of a book's pages.

use std::collections::HashMap;
use std::ops::Range;

use super::contents::{Link, Navigation};
use super::package::Package;
use crate::archive::{Archive, Pages};
use crate::document::{Claim, Draft, Kind, Listed, Page, page_label};
use crate::error::Error;
use crate::format::Format;
use crate::markup::html::{Anchor, Reader, Scope};
use crate::notice::Notice;

/// No book has more landmarks that are worth following.
const MOST_LANDMARKS: usize = 64;

/// What has been found in one file.
struct Leaf {
    start: Anchor,
    blocks: Range<usize>,
    anchors: HashMap<Vec<u8>, Option<Anchor>>,
}

/// Each file that has been read, by its name.
struct Leaves<'p>(HashMap<&'p str, Leaf>);

pub(crate) fn read(bytes: &[u8]) -> Result<Draft<'static>, Error> {
    let mut archive = Archive::open(bytes)?;
    let mut package = Package::read(&mut archive)?;
    let mut navigation = Navigation::default();
    for name in &package.contents {
        // The text is whole without a table of contents, so one that cannot be read is passed over.
        if let Ok(xml) = archive.text(name) {
            navigation.fill(&xml, name);
        }
    }
    navigation.landmarks.append(&mut package.guide);
    navigation.landmarks.truncate(MOST_LANDMARKS);

    let mut pages = Pages::default();
    let leaves = Leaves::read(&mut archive, &package, &navigation, &mut pages)?;
    let mut draft = archive.finish(pages, Format::Epub)?;
    let listed = navigation.contents.into_iter().filter_map(|link| {
        Some(Listed { block: leaves.find(&link)?.block, title: link.title, depth: link.depth })
    });
    draft.listed = listed.collect();
    draft.listed.sort_by_key(|entry| entry.block);
    navigation.landmarks.iter().for_each(|landmark| leaves.follow(landmark, &mut draft));
    if package.spine.iter().any(|&(_, is_linear)| is_linear) {
        for (name, _) in package.spine.iter().filter(|(_, is_linear)| !is_linear) {
            let claims = &mut draft.claims[leaves.0[name.as_str()].blocks.clone()];
            claims.iter_mut().for_each(|claim| *claim = claim.or(Some(Claim::Outside)));
        }
    }

    let document = &mut draft.document;
    // The list's labels are meant to be shown, and a mark may have none.
    let listed_pages = leaves.pages(&navigation.pages);
    if listed_pages.len() >= document.pages.len() {
        document.pages = listed_pages;
    }
    document.metadata.declare("title", &package.title);
    document.metadata.declare("author", &package.author);
    document.language = Some(package.language.clone()).filter(|it| !it.is_empty());
    Ok(draft)
}

impl<'p> Leaves<'p> {
    fn read(
        archive: &mut Archive<'_>,
        package: &'p Package,
        navigation: &Navigation,
        pages: &mut Pages,
    ) -> Result<Self, Error> {
        let mut wanted = HashMap::<&str, HashMap<_, _>>::new();
        for link in navigation.contents.iter().chain(&navigation.landmarks).chain(&navigation.pages) {
            wanted.entry(&link.part).or_default().insert(link.fragment.clone().into_bytes(), None);
        }
        let mut leaves = HashMap::new();
        for (name, _) in &package.spine {
            let (text, origin, builder) = archive.append(name, pages)?;
            let start = Anchor { block: builder.next_block(), offset: builder.len() };
            let mut reader = Reader::new(builder, Scope::Whole, true);
            reader.anchors = wanted.remove(name.as_str()).unwrap_or_default();
            reader.read_whole(text, origin);
            if reader.defines_entities {
                archive.notices.push(Notice::InPart(name.clone(), Box::new(Notice::Entities)));
            }
            let blocks = start.block..reader.builder.next_block();
            leaves.insert(name.as_str(), Leaf { start, blocks, anchors: reader.anchors });
        }
        Ok(Self(leaves))
    }

    fn find(&self, link: &Link) -> Option<Anchor> {
        let leaf = self.0.get(link.part.as_str())?;
        if link.fragment.is_empty() {
            Some(leaf.start)
        } else {
            *leaf.anchors.get(link.fragment.as_bytes())?
        }
    }

    fn pages(&self, links: &[Link]) -> Vec<Page> {
        let page =
            |link| Some(Page { start: self.find(link)?.offset, label: page_label(&link.title)?.to_owned() });
        let mut pages: Vec<_> = links.iter().filter_map(page).collect();
        pages.sort_by_key(|page| page.start);
        pages
    }

    /// A landmark only says where something starts. It is taken to end at the next heading, entry or file.
    fn follow(&self, landmark: &Link, draft: &mut Draft<'_>) {
        let Some(start) = self.find(landmark).map(|it| it.block) else { return };
        let mut terms = landmark.kind.split_ascii_whitespace();
        let claim = terms.find_map(|term| match term {
            "text" | "start" => Some(Claim::Body),
            "notes" | "endnotes" | "rearnotes" => Some(Claim::Outside),
            _ => Claim::of_term(term.as_bytes()),
        });
        let blocks = draft.document.paragraphs();
        let end = match claim {
            None => return,
            Some(Claim::Body) => return draft.opening = draft.opening.or(Some(start)),
            Some(Claim::Back) => blocks.len(),
            Some(_) => {
                let entry = draft.listed.iter().map(|it| it.block).find(|&it| it > start);
                let end = self.0[landmark.part.as_str()].blocks.end.min(entry.unwrap_or(usize::MAX));
                let text = (start..end).skip_while(|&it| blocks[it].kind == Kind::Heading);
                text.into_iter().find(|&it| blocks[it].kind == Kind::Heading).unwrap_or(end)
            }
        };
        // One that would take most of the book points at a file that holds more than it says.
        let bytes: usize = blocks[start..end].iter().map(|it| it.range.len()).sum();
        if bytes * 2 <= draft.document.plain().len() {
            draft.claims[start..end].iter_mut().for_each(|it| *it = it.or(claim));
        }
    }
}
