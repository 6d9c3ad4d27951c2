import Glibc
import RowanFiles

// Past a limit on file size, a write should fail with a message, and not end the process.
signal(SIGXFSZ, SIG_IGN)
Interruption.watch()

// This stays synchronous: GLib's loop, not Swift's, owns the main thread.
do {
    try Command.run(Arguments(CommandLine.unsafeArgv))
} catch let error as UsageError {
    Console.complain("\(error.message). See 'rowan --help'.")
    exit(2)
} catch is AlreadyReported {
    exit(1)
} catch {
    Console.complain("\(error)")
    exit((error as? Failure)?.status ?? 1)
}
