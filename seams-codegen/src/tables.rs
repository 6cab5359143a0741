//! All the tables of one spec, before they are joined into an image.

use seams_spec::Spec;

use crate::decisions::Decisions;
use crate::glance::Glance;
use crate::lexicon::Lexicon;
use crate::limit::TooLarge;
use crate::lists::Lists;
use crate::names::Names;
use crate::phrases::Phrases;
use crate::sections::Sections;
use crate::stage::Stage;

pub(crate) struct Tables {
    pub lexicon: Lexicon,
    pub phrases: Phrases,
    pub decisions: Decisions,
    pub glance: Glance,
    pub names: Names,
    pub lists: Lists,
}

impl Tables {
    pub(crate) fn new(spec: &Spec) -> Result<Self, TooLarge> {
        Ok(Self {
            lexicon: Lexicon::new(&spec.automaton.alphabet)?,
            decisions: Decisions::new(spec)?,
            phrases: Phrases::new(&spec.automaton.alphabet)?,
            glance: Glance::new(spec),
            names: Names::new(&spec.model),
            lists: Lists::new(&spec.model),
        })
    }

    pub(crate) fn sections(&self) -> Sections {
        let mut sections = Sections::new();
        for stage in Stage::ALL {
            sections.stage = stage;
            match stage {
                Stage::Lexicon => {
                    self.lexicon.write(&mut sections);
                    self.phrases.write(&mut sections);
                }
                Stage::Decisions => self.decisions.write(&mut sections),
                Stage::Glance => self.glance.write(&mut sections),
                Stage::Prefilter => self.glance.prefilter.write(&mut sections),
                Stage::Names => {
                    self.names.write(&mut sections);
                    self.lists.write(&mut sections);
                }
            }
        }
        sections
    }
}
