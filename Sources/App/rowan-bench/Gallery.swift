import CGtkBridge
import Foundation
import RowKit
import RowanApp
import RowanModel
import RowanPlans

/// Scrolls and searches the gallery of a large folder of photos.
struct Gallery {
    let folder: String

    func figures() throws -> [Figure] {
        let large = try Child.probe(.gallery, on: photos(count: 50_000))
        let small = try Child.probe(.gallery, on: photos(count: 1000))
        return [
            Figure(
                name: "A page of a gallery of 50,000 photos, against 1,000",
                value: large[0] / small[0], unit: "x",
                bound: .atMost(1.5),
                detail: "\(large[0].asMilliseconds) and \(small[0].asMilliseconds)"),
            Figure(
                name: "Longest main-loop stall in that gallery", value: large[1] * 1000,
                unit: " ms", bound: .atMost(100),
                detail: "in \(large[2].asMilliseconds) of opening, paging and searching"),
        ]
    }

    /// Returns the median time of a page, then the longest stall and the seconds watched.
    @MainActor
    static func measure(_ screen: DocumentScreen) -> [Double] {
        let watch = StallWatch {}
        Frames.run { screen.session.isSettled }
        let pages = (0..<41).map { _ in
            defer { Frames.run { !screen.table.images.isLoading } }
            return Frames.time(in: screen.table) { screen.table.state.move(.pageDown) }
        }
        screen.session.changeQuery { $0.search = Search(TextPattern("77")) }
        Frames.run { screen.session.isSettled }
        return [pages.median, watch.longest, watch.watched]
    }

    /// A folder of links to one picture of six megapixels, which Rowan takes for as many photos.
    private func photos(count: Int) throws -> String {
        let path = "\(folder)/photos-\(count)"
        func name(_ number: Int) -> String { "\(path)/\(100_000 + number).jpg" }
        guard !FileManager.default.fileExists(atPath: name(count)) else { return path }
        try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
        let picture = gdk_pixbuf_new(GDK_COLORSPACE_RGB, 0, 8, 3000, 2000)
        defer { g_object_unref(UnsafeMutableRawPointer(picture)) }
        gdk_pixbuf_fill(picture, 0x26A2_69FF)
        gdk_pixbuf_savev(picture, name(1), "jpeg", nil, nil, nil)
        for number in 2...count where link(name(1), name(number)) != 0 && errno != EEXIST {
            throw BenchmarkFailure(description: "Cannot make \(name(number))")
        }
        return path
    }
}
