//! What the system says of memory.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// What is taken to be free where the system does not say.
const MODEST: u64 = 1 << 30;

/// Three quarters of what is free, on the machine and in every control group that this process is in.
pub fn safe_share() -> u64 {
    let Ok(mut system) = System::new() else { return share([]) };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine =
        [system.available_memory(), system.total_memory() / 2].into_iter().find(|&bytes| bytes > 0);
    let membership = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    share([machine, free_in_groups(Path::new("/sys/fs/cgroup"), &membership)])
}

/// The least free memory in the control groups that `membership` lists and in all their ancestors.
fn free_in_groups(root: &Path, membership: &str) -> Option<u64> {
    let free_along = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        // The names differ between versions 2 and 1. The page cache is left out, since it is given up on demand.
        let (mount, limit_file, used_key) = match controllers {
            "" => ("", "memory.max", "anon "),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("memory", "memory.limit_in_bytes", "total_rss ")
            }
            _ => return None,
        };
        let free_in = |group: &Path| {
            let read = |file| std::fs::read_to_string(root.join(mount).join(group).join(file)).ok();
            let limit: u64 = read(limit_file)?.trim().parse().ok()?;
            let stat = read("memory.stat").unwrap_or_default();
            let used = stat.lines().find_map(|line| line.strip_prefix(used_key)?.parse().ok());
            Some(limit.saturating_sub(used.unwrap_or(0)))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(free_in).min()
    };
    membership.lines().filter_map(free_along).min()
}

fn share<const N: usize>(free: [Option<u64>; N]) -> u64 {
    free.into_iter().flatten().min().unwrap_or(MODEST) / 4 * 3
}

/// The bytes that this process has in memory. On Linux that is without its code, which is loaded
/// megabytes at a time.
pub fn resident() -> Option<usize> {
    if cfg!(target_os = "linux") {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let kibibytes = status.split_once("RssAnon:")?.1.split_whitespace().next()?;
        return kibibytes.parse::<usize>().ok()?.checked_mul(1024);
    }
    own(&mut System::new().ok()?)?.memory().try_into().ok()
}

fn own(system: &mut System) -> Option<&Process> {
    let (process, wanted) = (sysinfo::get_current_pid().ok()?, ProcessRefreshKind::nothing());
    let wanted = wanted.without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, wanted);
    system.process(process)
}

#[test]
fn the_least_that_is_known_counts_and_an_unknown_size_is_modest() {
    assert_eq!(share([Some(24_000), Some(500)]), 375);
    assert_eq!(share([None, Some(0)]), 0);
    assert_eq!(share([None, None]), MODEST / 4 * 3);
}

#[test]
fn a_stricter_parent_group_sets_the_limit() {
    let root = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("user/memory.max", "1000\n"),
        ("user/memory.stat", "file 700\nanon 200\n"),
        ("user/job/memory.max", "max\n"),
        ("memory/batch/memory.limit_in_bytes", "500\n"),
        ("memory/batch/job/memory.limit_in_bytes", "9000\n"),
    ] {
        let path = root.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    assert_eq!(free_in_groups(root.path(), "0::/user/job\n"), Some(800));
    assert_eq!(free_in_groups(root.path(), "3:cpu:/\n2:memory:/batch/job\n"), Some(500));
    assert_eq!(free_in_groups(root.path(), "0::/other\n"), None);
}
