// How long this process waits for another's lock on a database. Safe from any thread.
#pragma once

namespace weir::store::sqlite {

/// Pauses before another try for a lock, or returns false after about ten seconds of tries. The pauses stay
/// short: with SQLite's own, which grow, a process that has waited long keeps losing to those that have not.
bool wait_for_lock(int tries);

/// For a process that is ending, which hosts allow about two seconds. From now on all waits together, those
/// under way included, take about one.
void lose_patience();

}  // namespace weir::store::sqlite
