import RowanFiles

/// The files that come with the program. They are found from where it is, so that it can be moved.
package enum Resources {
    static let samples = locate(installed: "rowan/samples", source: "samples")
    static let manual = locate(installed: "doc/rowan", source: "docs")
    package static let icons = locate(installed: "icons/hicolor/scalable/apps", source: "icons")
    package static let translations = locate(installed: "locale", source: "locale")

    /// A program that has not been installed is in `.build/PLATFORM/CONFIGURATION`.
    private static func locate(installed: String, source: String) -> FileLocation {
        let folder = FileLocation("/proc/self/exe").resolved?.folder ?? FileLocation("/")
        let project = folder.folder.folder.folder
        return folder.name != "bin" && project.appending("Package.swift").exists
            ? project.appending("data/" + source) : folder.folder.appending("share/" + installed)
    }
}
