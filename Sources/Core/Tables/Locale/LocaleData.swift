import CLocaleData

/// Reads the names that ICU has for things in every language.
enum LocaleData {
    typealias Entry = (path: String, text: String)

    /// Such as `de` and `de_AT`.
    static let locales: [String] = (0..<locale_data_count()).map {
        String(cString: locale_data_name($0))
    }

    /// The strings under `path` that a bundle has itself.
    static func entries(at path: String, in bundle: String, package: String? = nil) -> [Entry] {
        collect { locale_data_visit(package, bundle, path, $0, $1) }
    }

    static func collect(_ visitAll: (UnsafeMutableRawPointer, LocaleDataVisitor) -> Void) -> [Entry]
    {
        var entries: [Entry] = []
        withUnsafeMutablePointer(to: &entries) { entries in
            visitAll(entries) { entries, path, text in
                entries.assumingMemoryBound(to: [Entry].self).pointee.append(
                    (String(cString: path), String(cString: text)))
            }
        }
        return entries
    }
}
