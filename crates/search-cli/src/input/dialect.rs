//! The flags that say how a file is written.

use puzzles::{Column, Delimiter, Dialect, Encoding};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct Text {
    /// The file's encoding, such as windows-1252 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// What parts the values of a row: tab, space, or a mark such as ';'
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    delimiter: Option<Delimiter>,
    /// The first row is a header
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first row is data
    #[arg(long)]
    no_header: bool,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct Table {
    #[command(flatten)]
    text: Text,
    /// The columns to read, by heading or by number from 1: from,to,km or 2-17
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = parse_columns)]
    columns: Vec<Columns>,
}

/// One column, or a range of them.
#[derive(Clone)]
struct Columns(Vec<Column>);

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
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

impl Text {
    pub fn dialect(&self) -> Dialect {
        let mut dialect = Dialect::default();
        (dialect.encoding, dialect.delimiter) = (self.encoding, self.delimiter);
        dialect.header = (self.header || self.no_header).then_some(self.header);
        dialect
    }
}

impl Table {
    pub fn dialect(&self) -> Dialect {
        let mut dialect = self.text.dialect();
        dialect.columns = self.columns.iter().flat_map(|columns| columns.0.clone()).collect();
        dialect
    }
}

impl Comments {
    pub fn dialect(&self) -> Dialect {
        let mut dialect = self.table.dialect();
        dialect.comments = (self.comments || self.no_comments).then_some(self.comments);
        dialect
    }
}

fn parse_columns(text: &str) -> Result<Columns, puzzles::TextFault> {
    let ends = text.split_once('-').map(|(first, last)| [first, last].map(str::parse::<u16>));
    let columns = match ends {
        Some([Ok(first), Ok(last)]) if first <= last => {
            (first..=last).map(|number| number.to_string().parse()).collect()
        }
        _ => text.parse().map(|column| vec![column]),
    };
    columns.map(Columns)
}
