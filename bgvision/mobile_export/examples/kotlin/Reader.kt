package bgvision

import java.nio.ByteBuffer
import kotlin.math.roundToInt

/** Places are 0 to 11 along the top, 12 to 23 along the bottom, then light's bar and dark's. Light is positive. */
data class Reading(val layout: List<Int>, val layoutSure: Boolean, val dice: List<Int>?, val diceSure: Boolean)

/** reader.tflite, through the C example. It uses nothing that Android lacks. */
class Reader(modelPath: String) : AutoCloseable {
    private var handle = nativeOpen(modelPath)

    init {
        require(handle != 0L) { "$modelPath is not a kit's reader.tflite; run `bgvision export` to make one." }
    }

    /** Reads an upright photo, or gives null when it shows no board. It takes too long for the main thread. */
    @Synchronized
    fun read(rgba: ByteBuffer, width: Int, height: Int): Reading? {
        require(rgba.isDirect && rgba.capacity() >= 4L * width * height) { "Give a direct buffer of RGBA bytes." }
        val result = nativeRead(openHandle(), rgba, width, height)
        check(result >= 0) { "LiteRT could not run the reader; use LiteRT 2.3." }
        if (result == 0) return null
        fun whole(name: String) = output(name).map { it.roundToInt() }
        fun flag(name: String) = output(name)[0] != 0f
        return Reading(whole("layout"), flag("layout_sure"), whole("dice").takeIf { it[0] > 0 }, flag("dice_sure"))
    }

    /** Any output of the last reading, by its name in manifest.json. */
    @Synchronized
    fun output(name: String): FloatArray = nativeOutput(openHandle(), name)

    @Synchronized
    override fun close() {
        nativeClose(handle)
        handle = 0
    }

    private fun openHandle() = handle.also { check(it != 0L) { "The reader is closed." } }

    private external fun nativeOpen(path: String): Long
    private external fun nativeRead(handle: Long, rgba: ByteBuffer, width: Int, height: Int): Int
    private external fun nativeOutput(handle: Long, name: String): FloatArray
    private external fun nativeClose(handle: Long)

    private companion object {
        init {
            System.loadLibrary("bgvision")
        }
    }
}
