// Usage: ReadPhotoKt reader.tflite PHOTO...
// Prints a line of JSON for each photo. ImageIO ignores the EXIF rotation, so the layout is that of the stored pixels.
package bgvision

import java.io.File
import java.nio.ByteBuffer
import javax.imageio.ImageIO
import kotlin.system.exitProcess

private fun readFile(reader: Reader, path: String): Reading {
    val photo = checkNotNull(runCatching { ImageIO.read(File(path)) }.getOrNull()) {
        "The file cannot be read; give a JPEG or a PNG."
    }
    val rgba = ByteBuffer.allocateDirect(4 * photo.width * photo.height)
    for (argb in photo.getRGB(0, 0, photo.width, photo.height, null, 0, photo.width)) rgba.putInt(argb.rotateLeft(8))
    return checkNotNull(reader.read(rgba, photo.width, photo.height)) {
        "No backgammon board was found; show the whole board."
    }
}

private fun Reading.json() =
    """{"layout": $layout, "layout_sure": $layoutSure, "dice": $dice, "dice_sure": $diceSure}"""

fun main(arguments: Array<String>) {
    if (arguments.size < 2) {
        System.err.println("Usage: ReadPhotoKt reader.tflite PHOTO...")
        exitProcess(2)
    }
    val results = Reader(arguments[0]).use { reader ->
        arguments.drop(1).map { path -> runCatching { readFile(reader, path) } }
    }
    for (result in results) println(result.fold({ it.json() }, { """{"error": "${it.message}"}""" }))
    exitProcess(if (results.all { it.isSuccess }) 0 else 1)
}
