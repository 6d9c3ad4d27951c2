import CGtkBridge

extension Widget {
    package func queueDraw() {
        if !isHeadless, !isDestroyed { gtk_widget_queue_draw(native) }
    }
    /// Calls `action` each time that the widget, or anything in it, has been painted.
    package func onPaint(_ action: @escaping () -> Void) {
        signals.onEvent("draw", after: true) { _ in
            action()
            return false
        }
    }

    /// Calls `action` once, after the first frame that is painted while `isReady` holds.
    package func afterPaint(
        when isReady: @escaping () -> Bool = { true }, _ action: @escaping () -> Void
    ) {
        var connection: UInt?
        var isDone = false
        connection = signals.onEvent("draw", after: true) { [weak self] _ in
            guard !isDone, isReady() else { return false }
            isDone = true
            Task { [weak self] in
                guard let self, !isDestroyed else { return }
                connection.map(signals.disconnect)
                action()
            }
            return false
        }
        gtk_widget_queue_draw(native)
    }
}
