import Glibc

// Past a limit on file size, a write should fail with a message, and not end the process.
signal(SIGXFSZ, SIG_IGN)

// This stays synchronous: GLib's loop, not Swift's, owns the main thread.
do {
    try Command(Arguments(CommandLine.unsafeArgv)).run()
} catch let error as UsageError {
    Console.complain("\(error.message). See 'rowan --help'.")
    exit(2)
} catch let failure as AlreadyReported {
    exit(failure.status)
} catch {
    Console.complain("\(error)")
    exit(1)
}
