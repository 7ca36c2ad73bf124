import subprocess


def self_signed(folder):
    """The paths of a certificate for 127.0.0.1, which is its own authority, and of its key."""
    cert, key = folder / "cert.pem", folder / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost"
    names = ["-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"]
    subprocess.run(
        [*request.split(), *names, "-keyout", key, "-out", cert], check=True, capture_output=True
    )
    return cert, key
