//! Writes a score for people to read.

use super::figures::{Figures, Group, Mistake, Score};
use crate::wording::{self, counted, grouped, inert};

impl Score {
    /// Each group with at most `shown` of its errors, and then the figures.
    pub fn to_text(&self, shown: usize) -> String {
        let groups = self.groups.iter().map(|it| group(it, shown));
        inert(&groups.chain([table(self)]).collect::<Vec<_>>().join("\n"))
    }

    /// Its fields as JSON, with every error.
    pub fn to_json(&self) -> String {
        wording::json(self)
    }
}

fn group(Group { mistake, rule, fired, words, errors }: &Group, shown: usize) -> String {
    let what = counted(errors.len(), if *mistake == Mistake::Extra { "extra end" } else { "missed end" });
    let mut lines = vec![match rule {
        Some(rule) => format!("{what} in {} of {rule}", counted(fired, "seam")),
        None => format!("{what} where there is no mark"),
    }];
    if !words.is_empty() {
        let words: Vec<String> = words.iter().map(|(word, count)| format!("{word} ×{count}")).collect();
        lines.push(format!("  after {}", words.join(", ")));
    }
    // Spread out, since errors that stand together tend to be alike.
    let shown = shown.min(errors.len());
    let chosen = (0..shown).map(|index| &errors[index * errors.len() / shown]);
    lines.extend(chosen.map(|error| format!("  {}: {}⟦|⟧{}", error.place(), error.before, error.after)));
    lines.join("\n") + "\n"
}

fn table(Score { total, files, .. }: &Score) -> String {
    let row = |figures: &Figures, name: &str| {
        let Figures { precision, recall, f1, .. } = figures;
        let [right, extra, missed] = [figures.right, figures.extra, figures.missed].map(grouped);
        format!(
            "{precision:>9.2} {recall:>7.2} {f1:>7.2} {right:>9} {extra:>7} {missed:>7}  {}\n",
            wording::file(name)
        )
    };
    let rows: String = files.iter().map(|file| row(&file.figures, &file.file)).collect();
    let total = if files.len() > 1 { row(total, "in all") } else { String::new() };
    format!("precision  recall      F1     right   extra  missed\n{rows}{total}")
}
