import Glibc

/// The encoded bytes of a picture, which are read and decoded off the main thread when it is drawn.
public struct ImageSource: Hashable, Sendable {
    private static let largestFile = 512 << 20

    /// Sources with the same key are taken to be the same picture.
    public let key: String
    package let load: @Sendable () -> [UInt8]?

    /// `load` is called on another thread, and gives nil if there is no picture.
    public init(key: String, load: @escaping @Sendable () -> [UInt8]?) {
        self.key = key
        self.load = load
    }

    /// A regular file on this machine.
    public static func file(_ path: String) -> ImageSource {
        ImageSource(key: path) {
            // Without O_NONBLOCK, opening a pipe waits for a writer.
            let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
            guard descriptor >= 0 else { return nil }
            defer { close(descriptor) }
            var status = stat()
            guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG,
                status.st_size <= largestFile
            else { return nil }
            return [UInt8](unsafeUninitializedCapacity: status.st_size) { buffer, count in
                count = max(read(descriptor, buffer.baseAddress, status.st_size), 0)
            }
        }
    }

    /// A drawing written in SVG.
    public static func svg(_ source: String) -> ImageSource {
        ImageSource(key: source) { Array(source.utf8) }
    }

    public static func == (left: ImageSource, right: ImageSource) -> Bool { left.key == right.key }

    public func hash(into hasher: inout Hasher) { hasher.combine(key) }
}
