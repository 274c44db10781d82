//! The flags that describe how a file is written.

use search_formats::{Column, Delimiter, Dialect};

// Without `about = None`, clap would print the doc comments of these structs as the description of the command.

/// The flag `--encoding`. Add it to a puzzle's arguments with `#[command(flatten)]`.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Reading", about = None, long_about = None)]
pub struct Encoding {
    #[arg(
        long,
        value_name = "NAME",
        help = "The file's encoding, such as windows-1252 [default: UTF-8, or what a byte-order mark says]"
    )]
    encoding: Option<search_formats::Encoding>,
}

/// The flags of [`Encoding`], and `--delimiter`, `--header` and `--no-header`.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Reading", about = None, long_about = None)]
pub struct Text {
    #[command(flatten)]
    encoding: Encoding,
    /// The separator between the values of a row: tab, space, or a character such as ';'
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    delimiter: Option<Delimiter>,
    /// The first row is a header
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first row is data
    #[arg(long)]
    no_header: bool,
}

/// The flags of [`Text`], and `--columns`.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Reading", about = None, long_about = None)]
pub struct Table {
    #[command(flatten)]
    text: Text,
    /// The columns to read, by heading or by number from 1: from,to,km or 2-17
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = parse_columns)]
    columns: Vec<Columns>,
}

/// One column, or a range of them.
#[derive(Clone, Debug)]
struct Columns(Vec<Column>);

/// The flags of [`Table`], and `--comments` and `--no-comments`.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Reading", about = None, long_about = None)]
pub struct Comments {
    #[command(flatten)]
    table: Table,
    /// A # at the start of a line, or between spaces, begins a comment
    #[arg(long, conflicts_with = "no_comments")]
    comments: bool,
    /// A # is part of a name
    #[arg(long)]
    no_comments: bool,
}

impl Encoding {
    /// Returns the dialect that the flags describe.
    pub fn dialect(&self) -> Dialect {
        let mut dialect = Dialect::default();
        dialect.encoding = self.encoding;
        dialect
    }
}

impl Text {
    /// Returns the dialect that the flags describe.
    pub fn dialect(&self) -> Dialect {
        let mut dialect = self.encoding.dialect();
        dialect.delimiter = self.delimiter;
        dialect.header = (self.header || self.no_header).then_some(self.header);
        dialect
    }
}

impl Table {
    /// Returns the dialect that the flags describe.
    pub fn dialect(&self) -> Dialect {
        let mut dialect = self.text.dialect();
        dialect.columns = self.columns.iter().flat_map(|columns| columns.0.clone()).collect();
        dialect
    }
}

impl Comments {
    /// Returns the dialect that the flags describe.
    pub fn dialect(&self) -> Dialect {
        let mut dialect = self.table.dialect();
        dialect.comments = (self.comments || self.no_comments).then_some(self.comments);
        dialect
    }
}

fn parse_columns(text: &str) -> Result<Columns, search_formats::TextFault> {
    let ends = text.split_once('-').map(|(first, last)| [first, last].map(str::parse::<u16>));
    let columns = match ends {
        Some([Ok(first), Ok(last)]) if first <= last => {
            (first..=last).map(|number| number.to_string().parse()).collect()
        }
        _ => text.parse().map(|column| vec![column]),
    };
    columns.map(Columns)
}
