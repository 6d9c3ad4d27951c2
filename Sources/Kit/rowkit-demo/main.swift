import Glibc
import RowKitGtk

// `rowkit-demo 3` starts at the third scene.
guard let application = try? Application() else {
    print("rowkit-demo needs a display.")
    exit(1)
}
let gallery = Gallery()
gallery.select(sceneNumber: CommandLine.arguments.dropFirst().first.flatMap { Int($0) } ?? 1)
Window(application: application, title: "RowKit", width: 1200, height: 660, content: gallery)
    .present()
application.run()
