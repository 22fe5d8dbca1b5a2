//! The signals that ask a command to stop.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// Ctrl-C, from someone who is waiting at a terminal.
    Interrupt,
    /// From a supervisor, which may also have load balancers to think of.
    Terminate,
}

#[cfg(unix)]
pub fn stop() -> std::io::Result<impl Future<Output = Stop>> {
    use tokio::signal::unix::{SignalKind, signal};
    const SIGXFSZ: i32 = 25;
    // Once SIGXFSZ has had a handler, a limit on file sizes fails a write instead of ending the process.
    drop(signal(SignalKind::from_raw(SIGXFSZ))?);
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => Stop::Interrupt,
            _ = terminate.recv() => Stop::Terminate,
        }
    })
}

#[cfg(not(unix))]
pub fn stop() -> std::io::Result<impl Future<Output = Stop>> {
    Ok(async {
        _ = tokio::signal::ctrl_c().await;
        Stop::Interrupt
    })
}
