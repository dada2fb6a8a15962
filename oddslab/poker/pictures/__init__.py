"""The pictures. These modules import matplotlib, so they are loaded only when one is drawn."""
