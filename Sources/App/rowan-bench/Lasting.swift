import Foundation

/// What a long day's use costs: many files opened, and a screen reader listening.
struct Lasting {
    /// It hears every event and reads each cell that is announced, while it runs its arguments.
    private static let listener = """
        import os, pyatspi, subprocess, sys
        from gi.repository import GLib
        heard = []
        pyatspi.Registry.registerEventListener(lambda event: "descendant" in event.type and heard.append(event.any_data.name), "object")
        del os.environ["NO_AT_BRIDGE"]
        program = subprocess.Popen(sys.argv[1:])
        GLib.timeout_add(50, lambda: program.poll() is None or os._exit(program.returncode or not heard))
        pyatspi.Registry.start()
        """

    let big: String
    let small: String

    func figures() throws -> [Figure] {
        let memory = try Child.probe(.reopen, on: small)
        let reader = ["dbus-run-session", "/usr/bin/python3", "-c", Self.listener]
        let (ours, peer) = try Child.compare(
            rounds: 3, { try Child.probe(.jumps, on: big, under: reader)[0] },
            { try Child.probe(.jumps, on: big)[0] })
        return [
            Figure(
                name: "Memory after opening and closing 200 more times",
                value: memory[1] / memory[0], unit: "x", bound: .atMost(1.05),
                detail: String(format: "%.1f MB and %.1f MB", memory[1], memory[0])),
            Figure(
                name: "A jump with a screen reader, against without", value: ours / peer, unit: "x",
                bound: .atMost(3), detail: "\(ours.asMilliseconds) and \(peer.asMilliseconds)"),
        ]
    }
}
