//! Searches on disk and across processes. The tests start those processes themselves, on the loopback interface.

use std::time::Duration;

use serde_json::json;

use crate::{finish, layers, piped, run, start};

#[test]
fn every_puzzle_gives_the_same_results_on_disk() {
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
    // A limit on file size makes a write fail, as a full disk would.
    let failed = finish(crate::start_after("trap '' XFSZ; ulimit -f 2", &command));
    assert!(
        failed.code == 1
            && failed.out.is_empty()
            && failed.errors.contains("checkpoint is still valid"),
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

#[cfg(not(feature = "cluster"))]
#[test]
fn a_build_without_cluster_support_says_how_to_get_it() {
    let refused = run("explore sliding --size 2x2 --hosts none --rank 0");
    assert!(
        refused.code == 2 && refused.errors.contains("--features cluster"),
        "{}",
        refused.errors
    );
}
