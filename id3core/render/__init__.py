"""From trees and steps to pictures, text and documents."""
