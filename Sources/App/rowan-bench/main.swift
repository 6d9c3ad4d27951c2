import Foundation

// With a folder, runs the benchmark there. The other forms are its own child processes: each figure
// of the window needs a fresh one.
let arguments = Array(CommandLine.arguments.dropFirst())
do {
    if arguments.count == 2, let probe = WindowProbe(rawValue: arguments[0]) {
        try probe.run(on: arguments[1])
    } else if arguments.count == 2, arguments[0] == Replacing.probe {
        print(
            try Replacing(table: arguments[1]).measure().map(\.description).joined(separator: " "))
    } else if let probe = arguments.first.flatMap(KitProbe.init) {
        try probe.run()
    } else if let folder = arguments.first,
        let rows = Int(arguments.dropFirst().first ?? "10000000"), rows > 0
    {
        exit(try Benchmark(folder: folder, rows: rows).run(Array(arguments.dropFirst(2))) ? 0 : 1)
    } else {
        print("Usage: rowan-bench FOLDER [ROWS [PART...]]")
        exit(2)
    }
} catch {
    print("rowan-bench: \(error)")
    exit(1)
}
