//! Searches on disk and across processes. The processes are the tests' own, on loopback.

use std::time::Duration;

use serde_json::{Value, json};

use crate::{data, finish, piped, run, start};

/// The published layers of a space.
fn layers(space: &str) -> Value {
    let table = std::fs::read_to_string(data("layers.tsv")).unwrap();
    let row = table.lines().find(|row| row.split('\t').next() == Some(space)).unwrap();
    json!([row
        .split('\t')
        .nth(5)
        .unwrap()
        .split(' ')
        .map(|size| size.parse().unwrap())
        .collect::<Vec<u64>>()])
}

#[test]
fn every_puzzle_is_the_same_on_disk() {
    for (puzzle, file) in [
        ("sliding 123540", ""),
        ("sliding 412503", ""),
        ("lock 22 --deadends 01,10,21", ""),
        ("tree 3,9,20,null,null,15,7", ""),
        ("pancake 3,1,5,2,4", ""),
        ("hanoi --discs 3", ""),
        ("rush-hour ooooooooooBoAAooBoooooBooooCCooooooo", ""),
        ("words - --from cat --to dog", "cat\ncot\ndot\ndog"),
        ("grid - --from 0,0 --to 2,0 --moves 4", "height 2\nwidth 3\nmap\nWW.\nW.."),
        ("graph - --from a --to d", "a b\nb c\nc a\nc d"),
    ] {
        for (command, field) in [("explore", "layers"), ("solve", "answer")] {
            let folder = tempfile::tempdir().unwrap();
            let on_disk = piped(
                &format!("{command} {puzzle} --json --disk {}", folder.path().display()),
                file,
            );
            assert_eq!(on_disk.field("store"), json!(["disk"]), "{puzzle}: {}", on_disk.errors);
            assert_eq!(
                on_disk.field(field),
                piped(&format!("{command} {puzzle} --json"), file).field(field),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn a_folder_of_another_problem_is_refused() {
    for (first, second, files) in [
        ("explore sliding --size 2x2", "explore sliding --size 2x3", ["", ""]),
        ("solve sliding 1230", "solve sliding 1230 --goal 1203", ["", ""]),
        (
            "explore lock --size 4 --max-expansions 1",
            "explore lock --size 4 --deadends 5555",
            ["", ""],
        ),
        ("explore graph - --from a", "explore graph - --from a", ["a b\nc d", "a b\nc b"]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let on_disk =
            |command, file| piped(&format!("{command} --disk {}", folder.path().display()), file);
        assert_eq!(on_disk(first, files[0]).errors, "");
        let refused = on_disk(second, files[1]);
        assert!(
            refused.code == 2 && refused.errors.contains("belongs to another search"),
            "{second}: {}",
            refused.errors
        );
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_a_checkpoint_that_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let command = format!("explore sliding --size 2x4 --json --disk {}", folder.path().display());
    // A limit on the size of files fails a write as a full disk does.
    let failed = finish(crate::start_after("trap '' XFSZ; ulimit -f 2", &command));
    assert!(
        failed.code == 1
            && failed.out.is_empty()
            && failed.errors.contains("checkpoint still stands"),
        "{}",
        failed.errors
    );
    for litter in [".DS_Store", "Thumbs.db", "._checkpoint"] {
        std::fs::write(folder.path().join(litter), "left by a file manager").unwrap();
    }
    let resumed = run(&command);
    assert_eq!(resumed.field("layers"), run("explore sliding --size 2x4 --json").field("layers"));
    assert!(resumed.objects()[0]["expanded"].as_u64().unwrap() < 20_160);
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn twenty_kills_change_no_layer() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(9));
    let command = format!(
        "explore sliding --size 2x5 --memory-limit 2MB --json --disk {}",
        folder.path().display()
    );
    for _ in 0..20 {
        let mut child = start(&command, folder.path());
        std::thread::sleep(Duration::from_millis(random.u64(..300)));
        child.kill().unwrap();
        assert_eq!(child.wait_with_output().unwrap().stderr, b"");
    }
    assert_eq!(finish(start(&command, folder.path())).field("layers"), layers("sliding-2x5"));
}

mod cluster {
    use std::net::TcpListener;
    use std::process::Child;

    use super::*;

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
            crate::signal(&victim, signal);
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
}
