import Glibc
import RowanFiles
import Translation

extension FileLocation {
    package var title: String {
        isStandardInput ? tr("Standard Input") : self == .untitled ? tr("Untitled") : name
    }

    /// With `~` for the home folder. Nil for what is in no folder.
    package var folderTitle: String? {
        if let address { return address.text }
        guard !isStandardInput, self != .untitled else { return nil }
        let path = (folder.resolved ?? folder).description
        guard let home = getenv("HOME").map({ String(cString: $0) }), home.count > 1,
            (path + "/").hasPrefix(home + "/")
        else { return path }
        return "~" + path.dropFirst(home.count)
    }
}
