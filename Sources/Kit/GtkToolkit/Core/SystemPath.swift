import CGtkBridge

/// A file's path as the system has it: any bytes, with a NUL after them.
package typealias SystemPath = [CChar]

extension SystemPath {
    package init(copying path: UnsafePointer<CChar>) {
        self.init(UnsafeBufferPointer(start: path, count: strlen(path) + 1))
    }
}
