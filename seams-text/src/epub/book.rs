//! Makes one document of a book's pages.

use std::collections::HashMap;

use super::archive::Archive;
use super::contents::{self, Link};
use super::package::Package;
use crate::document::{Builder, Document, Entry, Part, Rank};
use crate::error::Error;
use crate::format::Format;
use crate::markup::html::Page;
use crate::notice::Notice;

pub(crate) fn read(bytes: &[u8]) -> Result<Document<'static>, Error> {
    let mut archive = Archive::open(bytes)?;
    let package = Package::read(&mut archive)?;
    // The text is whole without a table of contents, so one that cannot be read is passed over.
    let mut tables =
        package.contents.iter().filter_map(|name| Some(contents::read(&archive.text(name).ok()?, name)));
    let links = tables.find(|links| !links.is_empty()).unwrap_or_default();
    let mut links_by_part = HashMap::<&str, Vec<&Link>>::new();
    for link in &links {
        links_by_part.entry(&link.part).or_default().push(link);
    }

    let (mut builder, mut source, mut parts, mut listed) =
        (Builder::default(), String::new(), Vec::new(), Vec::new());
    for name in &package.spine {
        let text = archive.text(name)?;
        let links = links_by_part.remove(name.as_str()).unwrap_or_default();
        let first_block = builder.next_block();
        let mut page = Page::new(&mut builder, true);
        page.anchors.extend(links.iter().map(|link| (link.fragment.clone().into_bytes(), None)));
        page.read_whole(&text, source.len());
        listed.extend(links.iter().filter_map(|link| {
            let block =
                if link.fragment.is_empty() { first_block } else { page.anchors[link.fragment.as_bytes()]? };
            Some(Entry { block, title: &link.title, rank: Rank { heading: None, listed: Some(link.depth) } })
        }));
        if page.defines_entities {
            archive.notices.push(Notice::InPart(name.clone(), Box::new(Notice::Entities)));
        }
        let name = archive.find(name).unwrap_or_default();
        parts.push(Part { name, range: source.len()..source.len() + text.len() });
        source.push_str(&text);
    }
    listed.sort_by_key(|entry| entry.block);

    let mut document = builder.finish(source.into(), listed)?;
    (document.format, document.parts, document.language) = (Format::Epub, parts, package.language);
    (document.notices, document.has_strays) = (archive.notices, archive.has_strays);
    Ok(document)
}
