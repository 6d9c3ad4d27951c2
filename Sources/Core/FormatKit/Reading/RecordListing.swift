import RowanFiles

/// A reader whose records are the files of a folder.
///
/// A folder's stamp moves with every file that is written there, even by a save that is cut short, and so it
/// cannot tell whether the records still have their numbers.
package protocol RecordListing: RecordReader {
    /// It is the same for two readers if they give the same files the same numbers.
    var listing: Fingerprint { get }
}
