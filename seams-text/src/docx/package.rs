//! Finds the files of a Word document, and makes one document of them.

use super::story;
use super::styles::Styles;
use crate::archive::{Archive, Pages, resolve};
use crate::document::Draft;
use crate::error::Error;
use crate::format::Format;
use crate::xml::{self, Malformed, Node};

pub(crate) fn read(bytes: &[u8]) -> Result<Draft<'static>, Error> {
    parts(bytes).map_err(|error| match error {
        Error::Damaged(cause) => Error::Malformed { what: "Word document", cause },
        Error::Protected => {
            Error::Malformed { what: "Word document", cause: "its archive has a password".into() }
        }
        error => error,
    })
}

fn parts(bytes: &[u8]) -> Result<Draft<'static>, Error> {
    let mut archive = Archive::open(bytes)?;
    let outer = Relations::of("", &mut archive)?;
    let main = outer.target("/officeDocument").unwrap_or_else(|| "word/document.xml".into());
    let inner = Relations::of(&main, &mut archive)?;
    let styles = match inner.target("/styles") {
        Some(name) => Styles::read(&archive.text(&name)?),
        None => Styles::default(),
    };
    let mut pages = Pages::default();
    for name in
        [Some(main.clone()), inner.target("/footnotes"), inner.target("/endnotes")].into_iter().flatten()
    {
        let (text, origin, builder) = archive.append(&name, &mut pages)?;
        if name == main && xml::elements(text).next().is_some_and(|root| root.name() != "document") {
            return Err(Error::NotText {
                kind: "an Office file that is not Word's",
                advice: "save or export it as plain text first",
            });
        }
        story::read(text, origin, &styles, builder)
            .map_err(|Malformed(at)| Error::Damaged(format!("{name:?} is malformed at offset {at}")))?;
    }
    // The text is whole without its properties.
    let properties =
        outer.target("/core-properties").and_then(|name| archive.text(&name).ok()).unwrap_or_default();
    let mut draft = archive.finish(pages, Format::Docx)?;
    draft.document.metadata.declare("title", &property(&properties, "title"));
    draft.document.language =
        Some(property(&properties, "language")).filter(|it| !it.is_empty()).or(styles.language);
    Ok(draft)
}

/// The types and the names of the files that one file refers to.
struct Relations(Vec<(String, String)>);

impl Relations {
    fn of(file: &str, archive: &mut Archive<'_>) -> Result<Self, Error> {
        let (folder, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
        let Some(listing) = archive.find(&format!("{folder}_rels/{name}.rels")) else {
            return Ok(Self(Vec::new()));
        };
        let listing = archive.text(&listing)?;
        let relation =
            |it: xml::Element<'_>| Some((it.attribute("Type")?, resolve(file, &it.attribute("Target")?).0));
        Ok(Self(xml::elements(&listing).filter_map(relation).collect()))
    }

    /// Strict and transitional files differ in how a type starts.
    fn target(&self, ending: &str) -> Option<String> {
        self.0.iter().find(|(kind, _)| kind.ends_with(ending)).map(|(_, name)| name.clone())
    }
}

fn property(xml: &str, name: &str) -> String {
    let nodes = xml::nodes(xml).map_while(Result::ok);
    let inside = nodes.skip_while(|node| !matches!(node, Node::Start(it) if it.name() == name)).skip(1);
    inside.map_while(|node| if let Node::Text(text, _) = node { Some(text) } else { None }).collect()
}
