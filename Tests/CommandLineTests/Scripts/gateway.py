"""Stands before a Trino coordinator with TLS and a login, and is busy for two requests in three.

Arguments: its port, the coordinator's port, and a file with its key and certificate.
"""
import base64
import http.client
import http.server
import itertools
import ssl
import sys

refusals = itertools.cycle([503, 429, None, 502, 504, None])


class Gateway(http.server.BaseHTTPRequestHandler):
    def forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        is_known = self.headers.get("Authorization") == "Basic " + base64.b64encode(b"ann:secret").decode()
        status, answer = next(refusals) if is_known else 401, b""
        if status is None:
            coordinator = http.client.HTTPConnection("127.0.0.1", int(sys.argv[2]))
            headers = {name: value for name, value in self.headers.items() if name.startswith("X-Trino")}
            coordinator.request(self.command, self.path, body or None, headers)
            reply = coordinator.getresponse()
            # A client that followed the whole link would find nobody there.
            status, answer = reply.status, reply.read().replace(b"127.0.0.1:" + sys.argv[2].encode(), b"127.0.0.1:1")
        self.send_response(status)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    do_GET = do_POST = do_DELETE = forward

    def log_message(self, *arguments):
        pass


server = http.server.ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Gateway)
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain(sys.argv[3])
server.socket = context.wrap_socket(server.socket, server_side=True)
print("ready", flush=True)
server.serve_forever()
