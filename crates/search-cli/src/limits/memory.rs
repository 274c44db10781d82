//! Asks the operating system how much memory is free, and how much this process uses.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The amount of memory that is assumed to be free if the system does not report it.
const ASSUMED_FREE: u64 = 1 << 30;

/// Returns three quarters of the free memory. The limits of the control groups that contain this process count too.
pub fn safe_share() -> u64 {
    let Ok(mut system) = System::new() else { return share([]) };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine =
        [system.available_memory(), system.total_memory() / 2].into_iter().find(|&bytes| bytes > 0);
    let membership = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    share([machine, free_in_groups(Path::new("/sys/fs/cgroup"), &membership)])
}

/// Returns the least free memory among the control groups that `membership` lists and all their ancestors.
fn free_in_groups(root: &Path, membership: &str) -> Option<u64> {
    let free_along = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        // The file names differ between cgroup v2 and v1. The page cache is not counted, because it is freed on demand.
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
    free.into_iter().flatten().min().unwrap_or(ASSUMED_FREE) / 4 * 3
}

/// Returns the resident memory of this process in bytes.
///
/// On Linux this excludes the program's code, which is loaded several megabytes at a time.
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
fn the_share_is_taken_from_the_smallest_known_amount() {
    assert_eq!(share([Some(24_000), Some(500)]), 375);
    assert_eq!(share([None, Some(0)]), 0);
    assert_eq!(share([None, None]), ASSUMED_FREE / 4 * 3);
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
