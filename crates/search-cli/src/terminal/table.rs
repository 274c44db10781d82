//! Aligned columns.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

pub struct Table {
    alignments: Vec<Align>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<'a>(columns: impl IntoIterator<Item = (&'a str, Align)>) -> Self {
        let (header, alignments) =
            columns.into_iter().map(|(name, align)| (name.to_owned(), align)).unzip();
        Self { alignments, rows: vec![header] }
    }

    /// Adds a row with a cell for each column.
    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            self.rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max)
        };
        let widths: Vec<usize> = (0..self.alignments.len()).map(width).collect();
        for row in &self.rows {
            let cells =
                row.iter().zip(&widths).zip(&self.alignments).map(|((cell, &width), align)| {
                    match align {
                        Align::Left => format!("{cell:<width$}  "),
                        Align::Right => format!("{cell:>width$}  "),
                    }
                });
            writeln!(f, "{}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }
}
