//! The command across several processes.

mod command;

use std::net::TcpListener;
use std::process::Child;
use std::time::Duration;

use command::{finish, layers, piped, start};

/// Starts a process for each of `puzzles`.
fn launch(puzzles: &[&str]) -> (Vec<Child>, tempfile::NamedTempFile) {
    let listeners: Vec<_> =
        puzzles.iter().map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
    let hosts: String = listeners
        .into_iter()
        .map(|listener| format!("{}\r\n", listener.local_addr().unwrap()))
        .collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, hosts).unwrap();
    let member = |(rank, puzzle)| {
        start(
            &format!("explore {puzzle} --json --hosts {} --rank {rank}", file.path().display()),
            file.path(),
        )
    };
    (puzzles.iter().enumerate().map(member).collect(), file)
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn one_two_and_four_processes_count_alike_in_less_and_less_memory() {
    for (puzzle, space) in [
        ("sliding --size 3x3 --threads 1", "sliding-3x3"),
        ("pancake --size 9 --threads 1", "pancake-9"),
    ] {
        let peaks = [1, 2, 4].map(|count| {
            let (members, _hosts) = launch(&vec![puzzle; count]);
            let runs: Vec<_> = members.into_iter().map(finish).collect();
            assert!(runs.iter().all(|run| run.code == 0 && run.errors.is_empty()));
            assert!(runs[1..].iter().all(|run| run.out.is_empty()));
            assert_eq!(runs[0].field("layers"), layers(space));
            runs[0].objects()[0]["peak_bytes"].as_u64().unwrap()
        });
        assert!(peaks[0] > peaks[1] && peaks[1] > peaks[2], "{peaks:?}");
    }
}

#[test]
fn processes_that_disagree_refuse_to_start() {
    let (members, _hosts) = launch(&["sliding --size 2x3", "sliding --size 3x2"]);
    for refused in members.into_iter().map(finish) {
        assert!(
            refused.code == 2 && refused.errors.contains("disagrees on the problem"),
            "{}",
            refused.errors
        );
    }
}

#[cfg(unix)]
#[test]
fn a_peer_that_dies_or_freezes_ends_the_others() {
    for signal in ["KILL", "STOP"] {
        let (mut members, _hosts) =
            launch(&["sliding --size 4x4 --peer-timeout 3s --threads 1"; 3]);
        std::thread::sleep(Duration::from_secs(1));
        let mut victim = members.remove(1);
        command::signal(&victim, signal);
        let ended: Vec<_> = members.into_iter().map(finish).collect();
        victim.kill().and_then(|()| victim.wait()).unwrap();
        for ended in ended {
            assert_eq!(
                (ended.code, ended.out.as_str(), ended.errors.lines().count()),
                (1, "", 1),
                "{}",
                ended.errors
            );
            assert!(ended.errors.starts_with("error: the process of rank"), "{}", ended.errors);
        }
    }
}

#[test]
fn a_bad_hosts_file_names_its_line() {
    for (file, message) in [
        ("127.0.0.1:1\n127.0.0.1", "line 2"),
        ("127.0.0.1:1\n127.0.0.1:1", "twice"),
        ("127.0.0.1:1", "no rank 1"),
    ] {
        let refused = piped("explore sliding --size 2x2 --hosts - --rank 1", file);
        assert!(refused.code == 2 && refused.errors.contains(message), "{}", refused.errors);
    }
}
