import RowanFiles

/// A reader of a text format, which has had to find its file's encoding.
package protocol TextReading {
    var text: ScannableText { get }
}
