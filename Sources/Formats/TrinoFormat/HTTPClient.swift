import CCurl
import RowanSupport
import Translation

private let libcurl: Libcurl = load_libcurl()

/// Makes requests of one endpoint over a connection that it keeps. It follows no redirect and uses no proxy.
///
/// Sendable because it is used by one thread at a time.
final class HTTPClient: @unchecked Sendable {
    struct Reply {
        let status: Int
        let body: [UInt8]
        /// The seconds that the server asks to be left alone, or 0.
        let retryAfter: Int
    }

    /// A page is about a megabyte, unless one row is larger.
    private static let bodyLimit = 256 << 20

    private let endpoint: Endpoint
    private let handle: UnsafeMutableRawPointer?
    private var body: [UInt8] = []

    init(_ endpoint: Endpoint) throws {
        guard libcurl.curl_easy_init != nil else {
            throw DataError.refused(tr("Trino needs libcurl. Install the package libcurl4"))
        }
        self.endpoint = endpoint
        handle = libcurl.curl_easy_init()
    }

    deinit { libcurl.curl_easy_cleanup(handle) }

    /// Cancelling the current work ends it within a second.
    func request(
        _ method: String, _ path: String, headers: [String: String], content: String? = nil
    ) throws -> Reply {
        libcurl.curl_easy_reset(handle)
        let texts = [
            (CURLOPT_URL, endpoint.origin + path), (CURLOPT_CUSTOMREQUEST, method),
            (CURLOPT_COPYPOSTFIELDS, content), (CURLOPT_PROXY, ""),
            (CURLOPT_CAINFO, endpoint.certificateFile),
            (CURLOPT_USERNAME, endpoint.password == nil ? nil : endpoint.user),
            (CURLOPT_PASSWORD, endpoint.password),
        ]
        for case (let option, let text?) in texts {
            _ = text.withCString { libcurl.set_pointer(handle, option, $0) }
        }
        // Trino answers every request within seconds, with an empty page if it has no rows yet.
        let numbers = [
            (CURLOPT_NOSIGNAL, 1), (CURLOPT_CONNECTTIMEOUT, 10), (CURLOPT_LOW_SPEED_LIMIT, 1),
            (CURLOPT_LOW_SPEED_TIME, method == "DELETE" ? 3 : 30),
            (CURLOPT_NOPROGRESS, 0), (CURLOPT_SSL_VERIFYPEER, endpoint.verifies ? 1 : 0),
            (CURLOPT_SSL_VERIFYHOST, endpoint.verifies ? 2 : 0),
        ]
        for (option, number) in numbers { _ = libcurl.set_number(handle, option, number) }
        let list = headers.reduce(nil) { libcurl.curl_slist_append($0, "\($1.key): \($1.value)") }
        defer { libcurl.curl_slist_free_all(list) }
        _ = libcurl.set_pointer(handle, CURLOPT_HTTPHEADER, list)
        _ = libcurl.set_pointer(
            handle, CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque())
        _ = libcurl.set_writer(handle) { bytes, _, count, client in
            guard
                let client = client.map({
                    Unmanaged<HTTPClient>.fromOpaque($0).takeUnretainedValue()
                }), client.body.count < HTTPClient.bodyLimit
            else { return 0 }
            client.body += UnsafeRawBufferPointer(start: bytes, count: count)
            return count
        }
        _ = libcurl.set_watcher(handle) { _, _, _, _, _ in
            (try? WorkProgress.checkCurrent()) == nil ? 1 : 0
        }
        body = []
        let code = libcurl.curl_easy_perform(handle)
        guard code == CURLE_OK else {
            try WorkProgress.checkCurrent()
            throw DataError.connection(
                tr(
                    "The request to %s failed: %s", endpoint.origin,
                    libcurl.curl_easy_strerror(code).map { String(cString: $0) } ?? ""))
        }
        return Reply(
            status: libcurl.number(handle, CURLINFO_RESPONSE_CODE), body: exchange(&body, with: []),
            retryAfter: libcurl.number(handle, CURLINFO_RETRY_AFTER))
    }
}
