//! The `statespace` command.

fn main() -> std::process::ExitCode {
    search_cli::run(statespace::command(), statespace::puzzles())
}
