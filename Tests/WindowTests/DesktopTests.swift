import CGtkBridge
import Foundation
import GtkToolkit
import TestSupport
import XCTest

@testable import RowKitGtk

/// The built program among the parts of a desktop: its buses, settings and compositor.
final class DesktopTests: XCTestCase {
    private struct Heard: Decodable {
        let controls: [[String: String]]
        let row: [String]
        let cell: String?
        let column: String?
        let isSelected: Bool?
        let selected: [Int]?
        let parts: [[String]]?
    }

    private static let rowan = Program.buildFolder + "/rowan"
    private static let sample = Program.projectFolder + "/data/samples/seed-library.csv"

    /// What a screen reader has at the start, and after each key.
    private static func listen(keys: String, to command: [String]) throws -> [Heard] {
        let state = try TemporaryFolder()
        let script = Program.projectFolder + "/Tests/WindowTests/Scripts/screen_reader.py"
        let run = try Program(
            [
                "-u", "NO_AT_BRIDGE", "XDG_STATE_HOME=" + state.path,
                "XDG_RUNTIME_DIR=" + state.path, "xvfb-run", "-a", "-s", "-screen 0 1400x1000x24",
                "dbus-run-session", "/usr/bin/python3", script, keys, "env",
                "G_DEBUG=fatal-criticals",
            ] + command)
        XCTAssertTrue(run.status == 0 && !run.errors.contains("Gtk-"), run.errors)
        withExtendedLifetime(state) {}
        return try run.output.split(separator: "\n").filter { $0.hasPrefix("{") }.map {
            try JSONDecoder().decode(Heard.self, from: Data($0.utf8))
        }
    }

    func testAScreenReaderSelectsRowsAndPressesTheirControls() throws {
        let heard = try Self.listen(
            keys: "@1 @0:Watered @2:activate @0:Clear",
            to: [Program.buildFolder + "/rowkit-demo", "9"])
        XCTAssertEqual(heard.map(\.selected), [[], [1], [1], [2], [1]])
        let first = try XCTUnwrap(heard.first?.parts?.first)
        for part in ["check box Watered", "radio button 4 stars (on)", "push button Clear"] {
            XCTAssertTrue(first.contains(part), "\(first)")
        }
        XCTAssertEqual(
            heard.map { $0.parts?.first?.contains("check box Watered (on)") },
            [false, false, true, true, false])
        XCTAssertEqual(heard.map(\.parts?.count), [3, 3, 3, 3, 2])
    }

    /// The picture's width, and how light its empty lower part is.
    private static func screenshot(with prefix: [String], hasSeat: Bool = true) throws -> (
        width: Int, lightness: Int
    ) {
        let folder = try TemporaryFolder()
        let run = try Program(
            prefix + [rowan, folder.write("a\n1\n"), "--screenshot", folder.path + "/out.png"])
        // Without a keyboard and a pointer, GDK complains of that in any program.
        let complaints = run.errors.split(separator: "\n").filter {
            $0.contains("(rowan:") && (hasSeat || !$0.contains(/GDK_IS_(SEAT|DEVICE)/))
        }
        XCTAssertTrue(run.status == 0 && complaints.isEmpty, run.errors)
        let picture = ObjectReference(
            adopting: UnsafeMutableRawPointer(
                try XCTUnwrap(gdk_pixbuf_new_from_file(folder.path + "/out.png", nil))))
        let offset =
            400 * gdk_pixbuf_get_rowstride(picture.opaque) + 400
            * gdk_pixbuf_get_n_channels(picture.opaque)
        return withExtendedLifetime((folder, picture)) {
            (
                Int(gdk_pixbuf_get_width(picture.opaque)),
                Int(gdk_pixbuf_read_pixels(picture.opaque)[Int(offset)])
            )
        }
    }

    func testAScreenReaderHearsEachCellAndItsTrueRow() throws {
        let folder = try TemporaryFolder()
        let heard = try Self.listen(
            keys: "Right ctrl+End Prior Prior Prior Prior Prior Prior ctrl+2",
            to: [Self.rowan, folder.write(numberedTable(rows: 200_000))])
        guard heard.count == 10 else { return XCTFail("It heard \(heard.count) times") }
        XCTAssertEqual([heard[1].column, heard[1].cell], ["name", "name 1, selected"])
        XCTAssertEqual(heard[2].row, ["200,000", "200000", "name 200000, selected"])
        let numbers = heard[2...8].compactMap { $0.row.first?.replacing(",", with: "") }
        XCTAssertEqual(heard[2...8].map(\.cell), numbers.map { "name \($0), selected" })
        XCTAssertEqual(Set(numbers).count, 7)
        XCTAssertEqual(heard[9].cell?.hasSuffix("row " + (heard[8].row.first ?? "")), true)
        XCTAssertTrue(heard[9].isSelected == true)
        withExtendedLifetime(folder) {}
    }

    func testEveryControlHasANameAndEveryNameIsTranslated() throws {
        let prefix = try TemporaryFolder()
        let script = """
            mkdir -p "$0/bin" "$0/share/locale/xx/LC_MESSAGES" && cp "$1" "$0/bin" &&
            sed 's/CHARSET/UTF-8/; s/INTEGER/2/; s/EXPRESSION/n != 1/' "$2" | msgen - | msgfilter --keep-header sed 's/^/¤/' |
            msgfmt -o "$0/share/locale/xx/LC_MESSAGES/rowan.mo" -
            """
        let made = try Program([
            "LC_ALL=C.UTF-8", "sh", "-c", script, prefix.path, Self.rowan,
            Program.projectFolder + "/data/po/rowan.pot",
        ])
        XCTAssertEqual(made.status, 0, made.errors)
        let heard = try Self.listen(
            keys:
                "F7 ctrl+2 ctrl+h ctrl+shift+f Escape F8 Escape ctrl+i Escape ctrl+k Escape ctrl+l",
            to: ["LC_ALL=C.UTF-8", "LANGUAGE=xx", prefix.path + "/bin/rowan", Self.sample])
        let names = Set(heard.flatMap(\.controls).map { $0["name"] ?? "" })
        XCTAssertGreaterThan(names.count, 35)
        XCTAssertEqual(
            names.filter { !$0.hasPrefix("¤") }.subtracting(["Minimize", "Maximize", "Close"]),
            ["seed-library.csv"])
        withExtendedLifetime(prefix) {}
    }

    func testTheLookFollowsTheDesktop() throws {
        let settings = try TemporaryFolder()
        try Desktop.run { _ in
            let gnome = [
                "-u", "GTK_THEME", "GSETTINGS_BACKEND=keyfile", "XDG_CONFIG_HOME=" + settings.path,
            ]
            XCTAssertGreaterThan(try Self.screenshot(with: gnome).lightness, 200)
            XCTAssertEqual(
                try Program(
                    gnome + [
                        "gsettings", "set", "org.gnome.desktop.interface", "color-scheme",
                        "prefer-dark",
                    ]
                ).status, 0)
            XCTAssertLessThan(try Self.screenshot(with: gnome).lightness, 80)
            XCTAssertLessThan(
                try Self.screenshot(with: ["GTK_THEME=HighContrastInverse"]).lightness, 80)
            XCTAssertGreaterThan(try Self.screenshot(with: ["GDK_SCALE=2"]).width, 1300)
            let portal = Program.projectFolder + "/Tests/WindowTests/Scripts/dark_portal.py"
            XCTAssertLessThan(
                try Self.screenshot(with: [
                    "-u", "GTK_THEME", "dbus-run-session", "/usr/bin/python3", portal,
                ]).lightness, 80)
        }
    }

    func testUnsavedChangesHoldUpLoggingOut() throws {
        let folder = try TemporaryFolder()
        let path = try folder.write("a,b\nx,y\n")
        let script = """
            "$0" "$1" & window=$(xdotool search --sync --onlyvisible --name '^data.csv')
            xdotool windowfocus --sync "$window"
            until xdotool search --name '^[*]data.csv' >/dev/null; do xdotool key z Return || exit; done
            xdotool key ctrl+s
            xdotool search --sync --name '^data.csv' >/dev/null && xdotool key ctrl+w
            wait
            """
        try Desktop.run { _ in
            let manager = Program.projectFolder + "/Tests/WindowTests/Scripts/session_manager.py"
            let run = try Program([
                "timeout", "60", "dbus-run-session", "/usr/bin/python3", manager, "sh", "-c",
                script,
                Program.buildFolder + "/rowan", path,
            ])
            XCTAssertEqual(
                run.output, "Inhibit “data.csv” has unsaved changes 1\nUninhibit 7\n", run.errors)
        }
    }

    func testItRunsOnWayland() throws {
        let runtime = try TemporaryFolder()
        let script = """
            chmod 700 "$XDG_RUNTIME_DIR"
            weston --backend="$0-backend.so" --use-pixman --socket=test --width=1400 --height=1000 --no-config & trap "kill $!; wait" EXIT
            until [ -S "$XDG_RUNTIME_DIR/test" ]; do kill -0 $! || exit; sleep 0.1; done
            WAYLAND_DISPLAY=test GDK_BACKEND=wayland "$@"
            """
        try Desktop.run { _ in
            for backend in ["headless", "x11"] {
                let picture = try Self.screenshot(
                    with: [
                        "-u", "G_DEBUG", "XDG_RUNTIME_DIR=" + runtime.path, "sh", "-c", script,
                        backend,
                    ],
                    hasSeat: backend == "x11")
                XCTAssertTrue(picture.width >= 1200 && picture.lightness > 200, "\(picture)")
            }
        }
        withExtendedLifetime(runtime) {}
    }
}
