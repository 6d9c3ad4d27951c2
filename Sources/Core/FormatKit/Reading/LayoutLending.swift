/// A reader that can open another file in the way that it has found for its own, which spares that file's detection.
package protocol LayoutLending {
    /// Nil unless the other file starts alike. The reader fails if the rest of it holds any surprise.
    func reader(for input: SourceInput) throws -> (any RecordReader)?
}
