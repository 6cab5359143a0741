//! The cues that show a speaker, and their weights.

use std::sync::LazyLock;

use serde::Serialize;

/// The kind of cue that decided who speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Why {
    /// A tag names or describes them: `said Nora`.
    Tag,
    /// A tag has a pronoun that fits them: `she said`.
    Pronoun,
    /// The narration beside the speech is about them.
    Narration,
    /// Who is addressed, in this turn or one beside it.
    Address,
    /// They are the one most present in the scene.
    Nearby,
    /// It is their turn.
    Turn,
    /// A play's label names them.
    Label,
}

impl Why {
    /// What rows call it.
    pub fn name(self) -> &'static str {
        ["tag", "pronoun", "narration", "address", "nearby", "turn", "label"][self as usize]
    }
}

macro_rules! cues {
    ($($why:ident { $($(#[$doc:meta])* $cue:ident,)* })*) => {
        /// Something that is so of a candidate for a turn.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Cue {
            $($($(#[$doc])* $cue,)*)*
        }

        impl Cue {
            pub(super) const ALL: &[(Self, Why)] = &[$($((Self::$cue, Why::$why),)*)*];
        }
    };
}

cues! {
    Tag {
        /// The tag names them.
        Named,
        /// And it stands before the speech.
        NamedBefore,
        /// And it only shares a sentence with the speech.
        NamedLoosely,
        /// The tag is `I`, and they are the narrator.
        Narrates,
        /// They are the narrator, and the tag is not `I`.
        NarratorUntagged,
        /// And it does so by a description that the cast gives them.
        Described,
        /// The tag says that they are spoken to.
        Hearer,
        /// It has a pronoun for that, which likely stands for them.
        HearerGuessed,
        /// For no one of the cast: the tag has a name that the cast lacks.
        Stranger,
        /// For no one: the tag is a description that the cast lacks.
        Undescribed,
        /// Elsewhere, tags with this description are theirs.
        DescribedSo,
    }
    Pronoun {
        /// The tag has their gender.
        SameGender,
        /// It has the other.
        OtherGender,
        /// And it has that in a pronoun, beside a verb of saying after the speech.
        OtherGenderPlainly,
        /// Its pronoun likely stands for them.
        Guessed,
        /// The same, in a tag before the speech.
        GuessedLead,
        /// It has the other gender, but is before the speech and far from any verb of saying.
        OtherGenderLoosely,
    }
    Narration {
        /// They are the last subject before the speech, in its paragraph.
        ActsBefore,
        /// They are the first.
        OpensParagraph,
        /// The first is a pronoun that likely stands for them.
        OpensGuessed,
        /// The last is a pronoun that likely stands for them.
        GuessedBefore,
        /// The last has the other gender.
        OtherGenderBefore,
        /// They are mentioned there, but as no subject.
        ObjectBefore,
        /// They are the first subject after the speech, in its paragraph.
        ActsAfter,
        /// That is a pronoun that likely stands for them.
        GuessedAfter,
        /// It has the other gender.
        OtherGenderAfter,
        /// They are a subject between two parts of the speech.
        ActsBetween,
        /// They are mentioned after the speech, but as no subject.
        ObjectAfter,
        /// They are the last subject of the narration just before the paragraph.
        ActsAbove,
        /// They are its first.
        OpensAbove,
        /// The last is a pronoun that likely stands for them.
        GuessedAbove,
        /// The last has the other gender.
        OtherGenderAbove,
        /// That narration is short, and they are its subject.
        AloneAbove,
        /// They are the first subject of the narration just after the paragraph.
        ActsBelow,
        /// That is a pronoun that likely stands for them.
        GuessedBelow,
        /// And it has a verb of saying.
        SaysBelow,
        /// They are its first object.
        ObjectBelow,
    }
    Address {
        /// The speech addresses them.
        Addressed,
        /// It speaks of them.
        SpokenOf,
        /// The turn before addresses them.
        AddressedBefore,
        /// And it ends in a question.
        AskedBefore,
        /// The turn after addresses them.
        AddressedAfter,
        /// A turn two away does.
        AddressedTwoOff,
        /// A turn beside it speaks of them.
        SpokenOfBeside,
        /// The tag of the turn before says that they are spoken to.
        HearerBefore,
        /// That of the turn after does.
        HearerAfter,
        /// A turn beside it addresses someone of their gender, as `sir` does.
        SameGenderBeside,
        /// Or of the other.
        OtherGenderBeside,
        /// Elsewhere, they address people as this speech does.
        AddressesSo,
        /// Elsewhere, they answer to what a turn beside it calls someone.
        AnswersSo,
    }
    Nearby {
        /// For no one of the cast.
        Nobody,
        /// They are the narrator.
        Narrator,
        /// How many tags in the book name them.
        Talkative,
        /// How near before it tags name them.
        TaggedJustBefore,
        /// How near after it.
        TaggedJustAfter,
        /// How many tags in the scene do.
        TaggedAround,
        /// How near before it they are a subject.
        ActedJustBefore,
        /// How near before it a pronoun likely stands for them.
        GuessedJustBefore,
        /// How near before it narration mentions them otherwise.
        MentionedJustBefore,
        /// How near after it narration mentions them.
        MentionedJustAfter,
        /// How often narration in the scene does.
        MentionedAround,
        /// How often it does so in a wider stretch of the book.
        MentionedWidely,
        /// How near it speech addresses them.
        AddressedJustBy,
        /// How often speech in the scene addresses them.
        AddressedAround,
        /// How often it speaks of them.
        SpokenOfAround,
        /// Elsewhere, they use the words that this speech has.
        SpeaksSo,
    }
    Turn {
        /// The last speaker goes on, or the one before comes back, in one paragraph.
        SameWithin, BackWithin,
        /// The same two after speech with no closing mark.
        SameUnclosed, BackUnclosed,
        /// The same two in the next paragraph.
        SameNext, BackNext,
        /// The same two after a little narration.
        SameNear, BackNear,
        /// The same two after more.
        SameFar, BackFar,
        /// The same two after a page.
        SameDistant, BackDistant,
        /// The same two in a new scene.
        SameScene, BackScene,
        /// The same two after a question.
        SameQuestion, BackQuestion,
        /// The same two after speech that breaks off.
        SameBrokenOff, BackBrokenOff,
        /// The same two with a tag such as `added`.
        SameAgain, BackAgain,
        /// The same two with a tag such as `replied`.
        SameAnswer, BackAnswer,
        /// The same two after speech that addresses someone by name.
        SameCalled, BackCalled,
        /// The same two where narration starts the paragraph.
        SameLed, BackLed,
        /// The same two where narration ended the last turn's paragraph.
        SameTrailed, BackTrailed,
        /// The same two where the last two turns were an exchange.
        SameExchange, BackExchange,
        /// The same two after speech that has `you`.
        SameYou, BackYou,
        /// The same two where a tag names the speaker.
        SameTagged, BackTagged,
    }
}

/// For each cue, its weight in a turn that has no tag, and in one that has.
#[derive(Clone, Debug)]
pub(super) struct Weights(pub(super) Vec<[f32; 2]>);

impl Weights {
    pub(super) fn fitted() -> &'static Self {
        static FITTED: LazyLock<Weights> = LazyLock::new(|| {
            let text = include_str!("weights.txt");
            let rows = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace())));
            let of = |(cue, _): &(Cue, _)| {
                let name = format!("{cue:?}");
                let row = rows.iter().find(|row| row.first() == Some(&&*name));
                [1, 2].map(|column| row.and_then(|row| row[column].parse().ok()).unwrap_or_default())
            };
            Weights(Cue::ALL.iter().map(of).collect())
        });
        &FITTED
    }

    pub(super) fn of(&self, cue: Cue, is_tagged: bool) -> f32 {
        self.0[cue as usize][usize::from(is_tagged)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_a_row_for_each_cue() {
        let rows = include_str!("weights.txt").lines().filter(|line| !line.starts_with('#'));
        let names = Vec::from_iter(rows.filter_map(|row| row.split_whitespace().next()));
        assert_eq!(names, Vec::from_iter(Cue::ALL.iter().map(|(cue, _)| format!("{cue:?}"))));
    }
}
