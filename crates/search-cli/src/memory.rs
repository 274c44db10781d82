//! What the system says of memory.

use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// What is taken to be free where the system does not say.
const MODEST: u64 = 1 << 30;

/// Three quarters of what is free, on the machine and in this process's control group.
pub fn safe_share() -> u64 {
    let Ok(mut system) = System::new() else { return share([]) };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine =
        [system.available_memory(), system.total_memory() / 2].into_iter().find(|&bytes| bytes > 0);
    // What is cached counts as used in a group, but is given up on demand.
    let group =
        own(&mut system).and_then(Process::cgroup_limits).or_else(|| system.cgroup_limits());
    share([
        machine,
        group.map(|group| group.total_memory.saturating_sub(group.rss).max(group.free_memory)),
    ])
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
