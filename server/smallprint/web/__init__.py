"""The daemon: Flask under waitress, on this computer only. Importing the package itself loads neither."""

HOST = "127.0.0.1"
DEFAULT_PORT = 7627
API_VERSION = 1  # raised whenever an older extension could misread a reply
