//! The list of commands. Each is a module with a clap `Args` and a `run(Args) -> Result<()>`.

mod cast;
mod check;
mod chunk;
mod completions;
mod corpus;
mod diff;
mod explain;
mod generate;
mod learn;
mod mcp;
mod quote;
mod score;
mod script;
mod specs;
mod split;

/// Declares `Command` and its dispatch from one list. A command's help is the doc of its `Args`.
macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub(crate) enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            pub(crate) fn run(self) -> crate::error::Result<()> {
                match self {
                    $(Self::$variant(args) => $module::run(args),)*
                }
            }
        }
    };
}

commands! {
    Split => split,
    Corpus => corpus,
    Chunk => chunk,
    Cast => cast,
    Script => script,
    Explain => explain,
    Check => check,
    Quote => quote,
    Mcp => mcp,
    Diff => diff,
    Score => score,
    Learn => learn,
    Specs => specs,
    Generate => generate,
    Completions => completions,
}
