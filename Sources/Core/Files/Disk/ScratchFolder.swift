import Foundation
import RowanSupport

/// A private folder for another program that needs files with names. It is also removed if the process is interrupted.
package struct ScratchFolder {
    package let location: FileLocation

    package init() throws {
        location = try Interruption.withUnfinishedFiles { files in
            for folder in OpenFile.temporaryFolders {
                var name = Array("\(folder)/rowan-XXXXXX".utf8CString)
                guard mkdtemp(&name) != nil, let made = FileLocation(cString: name).resolved else {
                    continue
                }
                files.insert(made)
                return made
            }
            throw DataError.temporaryFile(code: errno)
        }
    }

    /// Also makes the folders that it is in.
    package func makeFile(_ path: String) throws -> OpenFile {
        let file = location.appending(path)
        try FileManager.default.createDirectory(
            atPath: file.folder.description, withIntermediateDirectories: true)
        return try OpenFile(file, flags: O_RDWR | O_CREAT | O_EXCL, permissions: 0o600)
    }

    package func remove() {
        Interruption.withUnfinishedFiles { files in
            Interruption.remove([location])
            files.remove(location)
        }
    }
}
